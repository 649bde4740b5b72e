package hanoi

import (
	"math/rand/v2"
	"testing"

	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

func TestTheRefereesLeastEqualsFrameStewart(t *testing.T) {
	for _, s := range hanoi.Strategies() {
		for _, size := range [][2]int{{1, 4}, {15, 4}, {64, 4}, {1000, 3}, {1000, 4}, {15, 5}, {999, 7}, {300, 16}} {
			if p, _ := hanoi.Tower(size[0], size[1]); s.Name == "frame-stewart" && s.Moves(p).Cmp(leastMoves(size[0], size[1])) != 0 {
				t.Errorf("%v: %v against %v", size, s.Moves(p), leastMoves(size[0], size[1]))
			}
		}
	}
}

func TestBitPegsAgreeWithTheBoard(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		var start hanoi.Position
		for range 1 + rng.IntN(64) {
			start += hanoi.Position(hanoi.Peg(rng.IntN(3)).String())
		}
		board, bits := hanoi.NewBoard(hanoi.Problem{Pegs: 3, From: start}), newBitPegs(start)
		for range 100 {
			move := hanoi.NewMove(hanoi.Peg(rng.IntN(4)), hanoi.Peg(rng.IntN(4)))
			_, err := board.Play(move)
			if legal := bits.play([]hanoi.Move{move}) == 1; legal != (err == nil) || bits.position(len(start)) != board.Position() {
				t.Fatalf("%s to %s: legal %t, but the board says %v", move, board.Position(), legal, err)
			}
		}
	}
}

// BenchmarkHanoiReferee times checking a move beside making one by recursion.
func BenchmarkHanoiReferee(b *testing.B) {
	p, _ := hanoi.Tower(20, 3)
	var moves []hanoi.Move
	recursive, out := hanoi.Strategies()[0], new(hanoi.Stream)
	_ = out.Run(b.Context(), recursive.New(), p, func(some []hanoi.Move) error { moves = append(moves, some...); return nil })
	for name, job := range map[string]func() error{
		"recursive": func() error { return out.Run(b.Context(), recursive.New(), p, func([]hanoi.Move) error { return nil }) },
		"referee":   func() error { game := newGame(p, int64(len(moves))); return game.play(moves) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := job(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(moves)), "ns/move")
		})
	}
}
