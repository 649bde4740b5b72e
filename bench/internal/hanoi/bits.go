package hanoi

import "github.com/puzzlelab/puzzlelab/strategies/hanoi"

// bitPegs are three pegs with a bit for each of up to 64 disks, the smallest lowest.
// They are the referee's fast twin of hanoi.Board.
type bitPegs [3]uint64

func newBitPegs(p hanoi.Position) (pegs bitPegs) {
	for disk := 1; disk <= len(p); disk++ {
		pegs[p.Peg(disk)] |= 1 << (disk - 1)
	}
	return pegs
}

func (pegs *bitPegs) position(disks int) hanoi.Position {
	letters := make([]byte, disks)
	for i := range letters {
		letters[i] = byte('A' + pegs[1]>>i&1 + pegs[2]>>i&1*2)
	}
	return hanoi.Position(letters)
}

// play makes moves until one is illegal, and returns how many it made.
func (pegs *bitPegs) play(moves []hanoi.Move) (made int) {
	for _, m := range moves {
		from, to := m.From(), m.To()
		if from > hanoi.C || to > hanoi.C || from == to {
			break
		}
		// A move is legal when the smallest disk on either peg is on the first.
		source, target := pegs[from], pegs[to]
		both := source | target
		disk := both & -both
		if disk&source == 0 {
			break
		}
		pegs[from], pegs[to] = source^disk, target^disk
		made++
	}
	return made
}
