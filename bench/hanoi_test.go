package bench

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

func TestAllPairs(t *testing.T) {
	for i, want := range [][2]int64{{144, 0}, {2838, 18}, {53160, 294}, {975678, 3372}, {17734176, 33972}} {
		names := []string{"shortest", "largest-once", "bfs"}
		if i+2 == 6 {
			if names = names[:2]; testing.Short() {
				continue
			}
		}
		entries := evaluate(t, Hanoi{Disks: i + 2, Pegs: 3, Pairs: true}, BuiltIn(), Options{}, names...)
		for name, e := range entries {
			if name != "largest-once" {
				wantTotal(t, e, want[0])
			}
		}
		if e := entries["largest-once"]; e.Status != results.OK || e.Longer != want[1] || e.Optimum.Int64() != want[0] {
			t.Errorf("%d disks: %+v", i+2, e)
		}
	}
}

func TestTheRefereesLeastEqualsFrameStewart(t *testing.T) {
	for _, s := range hanoi.Strategies() {
		for _, size := range [][2]int{{1, 4}, {15, 4}, {64, 4}, {1000, 3}, {1000, 4}, {15, 5}, {999, 7}, {300, 16}} {
			if p, _ := hanoi.Tower(size[0], size[1]); s.Name == "frame-stewart" && s.Moves(p).Cmp(leastMoves(size[0], size[1])) != 0 {
				t.Errorf("%v: %v against %v", size, s.Moves(p), leastMoves(size[0], size[1]))
			}
		}
	}
	wantTotal(t, evaluate(t, Hanoi{Disks: 64, Pegs: 4}, BuiltIn(), Options{})["frame-stewart"], 18433)
}

func TestFivePegsArePresumedUntilSearched(t *testing.T) {
	w := Hanoi{Disks: 6, Pegs: 5}
	if e := evaluate(t, w, BuiltIn(), Options{}, "frame-stewart")["frame-stewart"]; e.Optimum != nil || e.Presumed.Int64() != 15 {
		t.Errorf("alone: %+v", e)
	}
	if e := evaluate(t, w, BuiltIn(), Options{})["frame-stewart"]; e.Presumed != nil || e.Optimum.Int64() != 15 {
		t.Errorf("beside bfs: %+v", e)
	}
}

// scripted plays fixed moves, and starts them again if they end with "…".
type scripted string

func (s scripted) Solve(_ context.Context, _ hanoi.Problem, out *hanoi.Stream) error {
	for again := true; again; {
		again = false
		for word := range strings.FieldsSeq(string(s)) {
			if move, err := hanoi.ParseMove(word); err == nil {
				out.Put(move)
			} else if again = word == "…"; !again {
				panic(err)
			}
		}
	}
	return nil
}

func TestTheRefereeCatchesBadHanoiSolvers(t *testing.T) {
	for _, pegs := range []int{3, 4} {
		last := hanoi.Peg(pegs - 1).String()
		run := func(moves string) results.Entry {
			s := hanoi.Strategy{Name: "s", Suits: hanoi.AnyKind, New: func() hanoi.Solver { return scripted(strings.ReplaceAll(moves, "Z", last)) }}
			return evaluate(t, Hanoi{Disks: 2, Pegs: pegs}, Lineup{Hanoi: []hanoi.Strategy{s}}, Options{})["s"]
		}
		wantFailure(t, run("AB AB"), results.Illegal, "move 2", "disk 2 on the smaller disk 1", "solve hanoi 2")
		wantFailure(t, run("BA"), results.Illegal, "peg B is empty")
		wantFailure(t, run("AA"), results.Illegal, "another peg")
		wantFailure(t, run("AF"), results.Illegal, "no peg F")
		wantFailure(t, run("AB AZ"), results.Wrong, "stops after 2 moves")
		wantFailure(t, run("AB AZ BZ ZA"), results.Wrong)
		wantFailure(t, run("AB BA …"), results.Endless)
		wantFailure(t, run("AB oops"), results.Panic, "hanoi_test.go")
		longer := run("AZ ZB AZ BZ")
		if wantTotal(t, longer, 4); longer.Longer != 1 || longer.Digest == run("AB AZ BZ").Digest {
			t.Errorf("a longer solution: %+v", longer.Score)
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
		"referee":   func() error { game := newHanoiGame(p, int64(len(moves))); return game.play(moves) },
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
