package hanoi

import (
	"fmt"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// A style is how a program prints a tower: with {n} for its disks, and {d} or {z} for a disk from 1 or from 0.
type style struct{ before, move, after, pegs string }

func (s style) print(disks int) string {
	text := s.before
	var move func(n int, from, spare, to string)
	move = func(n int, from, spare, to string) {
		if n > 0 {
			move(n-1, from, to, spare)
			text += outside.Values{"d": fmt.Sprint(n), "z": fmt.Sprint(n - 1), "a": from, "b": to}.Fill(s.move)
			move(n-1, spare, from, to)
		}
	}
	pegs := strings.Split(s.pegs, ",")
	move(disks, pegs[0], pegs[1], pegs[2])
	return outside.Values{"n": fmt.Sprint(disks), "count": fmt.Sprint(1<<disks - 1)}.Fill(text + s.after)
}

func TestMovesAmongWords(t *testing.T) {
	const prompt, plain = "Number of disks: ", "Move disk {d} from {a} to {b}\n"
	for _, c := range []struct {
		style
		given, fault string
		disks        int
	}{
		{style{prompt, "Move disk {d} from rod {a} to rod {b}\n", "", "A,B,C"}, "", "", 4},
		{style{prompt, "Put disk {d} on {b} (taken from {a})\n", "", "A,B,C"}, "", "", 4},
		{style{"", "moving disk from {a} to {b}\n", "", "A,C,B"}, "", "", 4},
		{style{"", "disc from rod {a} to {b}\n", "", "1,2,3"}, "", "", 4},
		{style{prompt + "{count}", "\n{a} {b}", "", "1,2,3"}, "", "", 2},
		{style{prompt, "{a} to {b}\n", "Total: {count}\n", "left,middle,right"}, "", "", 4},
		{style{prompt + "\nMoving {n} disks from 0 to 2\n", "{a} -> {b} (disk {z})\n", "", "0,1,2"}, "", "", 4},
		{style{prompt, "{a} => {b}\n", "", "New York,Rio,Los Angeles"}, "New York,Rio,Los Angeles", "", 4},
		{style{prompt, plain, "All disks moved from A to C in {count} moves\n", "A,B,C"}, "", "", 4},
		{style{prompt + "Moving the tower from A to C\n", plain, "", "A,C,B"}, "A,B,C", "stops after 3 moves in the position BB", 2},
		{style{prompt, "Move disk 1 from {a} to {b}\n", "", "A,B,C"}, "", "move 2 names disk 1, but the disk on top of that peg is 2", 4},
		{style{"", "moving disk from {a} to {b}\n", "", "A,C,B"}, "A,B,C", "stops after 15 moves", 4},
	} {
		d, solved := withPegNames(outside.Dialogue{PegNames: c.given}, c.print(sampleDisks), 3)
		tower, _ := hanoi.Tower(c.disks, 3)
		moves, err := solutionIn(c.print(c.disks), pegNames(d), tower)
		if c.fault != "" && (solved || err == nil || !strings.Contains(err.Error(), c.fault)) {
			t.Errorf("%+v: %v, want %q", c.style, err, c.fault)
		}
		if c.fault == "" && (!solved || err != nil || len(moves) != 1<<c.disks-1 || d.PegNames != c.pegs) {
			t.Errorf("%+v: %d moves with the names %s: %v", c.style, len(moves), d.PegNames, err)
		}
	}
}
