package hanoi

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/internal/programs/hanoi/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/internal/labtest"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// A wording is how a program prints a tower. A move has its pegs {a} and {b}, the spare {c}, its number {i}, the
// disk {d} from 1 or {z} from 0, and the {towers} after it.
type wording struct{ before, move, after, pegs string }

const prompt, usual = "Number of disks: ", "Move disk {d} from {a} to {b}\n"

var wordings = []wording{
	{prompt, usual, "", "A,B,C"},
	{prompt, "Move disk {d} from rod {a} to rod {b}\n", "", "A,B,C"},
	{prompt, "Put disk {d} on {b} (taken from {a})\n", "", "A,B,C"},
	{"", "moving disk from {a} to {b}\n", "", "A,C,B"},
	{"", "disc from rod {a} to {b}\n", "", "1,2,3"},
	{prompt + "{count}\n", "{a} {b}\n", "", "1,2,3"},
	{prompt, "{a} to {b}\n", "Total: {count}\n", "left,middle,right"},
	{prompt + "\nMoving {n} disks from 0 to 2\n", "{a} -> {b} (disk {z})\n", "", "0,1,2"},
	{prompt, usual, "All disks moved from A to C in {count} moves\n", "A,B,C"},
	{prompt, "{a}->{b} ", "\n", "A,B,C"},
	{"[", "({a}, {b}), ", "]\n", "1,2,3"},
	{"", "{a}{b} ", "\n", "A,B,C"},
	{prompt, "Move disk {d} from {a} to {b}. ", "\n", "1,2,3"},
	{prompt, "Move disk {d} from {a} to {b} using {c}\n", "", "A,B,C"},
	{"", "{a} {b} {c}\n", "", "A,B,C"},
	{prompt, "{a} -> {b} (step {i})\n", "", "1,2,3"},
	{prompt, "Step {i}: move {d} from {a} to {b}\n", "It took {count} steps\n", "1,2,3"},
	{prompt, "Move a disk from the {a} peg to the {b} peg\n", "", "left,middle,right"},
	{prompt, "Move a disk from {a} to {b}\n", "", "a,b,c"},
	{"请输入层数：", "第{i}步：把第{d}个盘子从{a}移到{b}\n", "共{count}步\n", "A,B,C"},
	{"", "从{a}柱移到{b}柱\n", "", "左,中,右"},
	{"", "{b} <- {a}\n", "", "peg1,peg2,peg3"},
	{prompt, "Move disk {d} to {b}\n", "", "A,B,C"},
	{prompt, "Step {i}\n" + usual + "{towers}\n", "", "A,B,C"},
	{prompt + "\n", "{towers}\n", "", "A,B,C"},
	{prompt + "\n", "{pegs}-----\n", "", "A,C,B"},
}

// moves returns what is printed for each move of the shortest solution.
func (w wording) moves(disks int) (printed []string) {
	names, on := strings.Split(w.pegs, ","), map[string][]int{}
	for disk := disks; disk > 0; disk-- {
		on[names[0]] = append(on[names[0]], disk)
	}
	var move func(n int, from, spare, to string)
	move = func(n int, from, spare, to string) {
		if n == 0 {
			return
		}
		move(n-1, from, to, spare)
		on[from], on[to] = on[from][:len(on[from])-1], append(on[to], n)
		towers := fmt.Sprintf("A: %v  B: %v  C: %v", on["A"], on["B"], on["C"])
		printed = append(printed, outside.Values{
			"d": fmt.Sprint(n), "z": fmt.Sprint(n - 1), "a": from, "b": to, "c": spare, "i": fmt.Sprint(len(printed) + 1),
			"towers": towers, "pegs": strings.NewReplacer("[", "", "]", "", "  ", "\n").Replace(towers) + "\n",
		}.Fill(w.move))
		move(n-1, spare, from, to)
	}
	move(disks, names[0], names[1], names[2])
	return printed
}

func (w wording) around(disks, count int, moves []string) string {
	return outside.Values{"n": fmt.Sprint(disks), "count": fmt.Sprint(count)}.Fill(w.before + strings.Join(moves, "") + w.after)
}

func (w wording) print(disks int) string { return w.around(disks, 1<<disks-1, w.moves(disks)) }

// verdictOn returns a program's first failure on up to six disks, and why it needs review.
func verdictOn(program func(disks int) string, names string) (review []string, err error) {
	var s session.Base
	var outputs []string
	for disks := range talk.MaxTrialDisks {
		outputs = append(outputs, program(disks+1))
	}
	s.Dialogue.PegNames = names
	reading, _ := chooseReading(&s.Dialogue, outputs, 3)
	for disks := 1; disks <= 6 && err == nil; disks++ {
		tower, _ := hanoi.Tower(disks, 3)
		_, err = reading.judge(&s, program(disks), tower)
	}
	err = s.Advised(err)
	return s.Review(), err
}

func TestRightProgramsPassWithoutReview(t *testing.T) {
	t.Parallel()
	for _, w := range wordings {
		if review, err := verdictOn(w.print, ""); err != nil || review != nil {
			t.Errorf("%q: %v %q", w, err, review)
		}
	}
	cities := wording{prompt, "{a} => {b}\n", "", "New York,Rio,Los Angeles"}
	if review, err := verdictOn(cities.print, cities.pegs); err != nil || review != nil {
		t.Error(err, review)
	}
	if _, err := verdictOn(wordings[3].print, "A,B,C"); err == nil || !strings.Contains(err.Error(), "stops after") {
		t.Errorf("the wrong target gives %v", err)
	}
}

func TestNoDamageIsPassedWithoutReview(t *testing.T) {
	labtest.Slow(t)
	t.Parallel()
	rng := rand.New(rand.NewPCG(25, 1))
	others := []string{"Move the top disk from {a} to {b}\n", "then {a} onto {b}\n", "{a} --> {b} again\n", "Now disk 1 goes to {b}\n"}
	for _, w := range wordings {
		for round := range 20 {
			kind, place, least, other := round%5, rng.Float64(), []int{2, 5}[rng.IntN(2)], others[rng.IntN(len(others))]
			if round >= 15 {
				place = float64(rng.IntN(2)) * 0.9999 // the very first or last
			}
			if kind == 4 && !strings.Contains(w.before+w.after, "{count}") {
				continue
			}
			damaged := func(disks int) string {
				moves, count := w.moves(disks), 1<<disks-1
				switch at := int(place * float64(count)); {
				case disks < least:
				case kind == 0:
					moves = slices.Delete(moves, at, at+1)
				case kind == 1:
					moves = slices.Insert(moves, at, moves[at])
				case kind == 2:
					at = min(at, count-2)
					moves[at], moves[at+1] = moves[at+1], moves[at]
				case kind == 3:
					moves = slices.Insert(moves, int(place*float64(count+1)), wording{move: other, pegs: w.pegs}.moves(disks)[at])
				default:
					count += 1 - 2*(round%2)
				}
				return w.around(disks, count, moves)
			}
			if review, err := verdictOn(damaged, ""); err == nil && review == nil {
				t.Errorf("%q passes with damage %d at %.2f from %d disks on, as in\n%s", w, kind, place, least, damaged(least))
			}
		}
	}
}

func TestHarmlessLinesCostNothingWithoutReview(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(25, 2))
	banners := []string{"", "Tower of Hanoi\n", "=== A solver, version 2.1 (2024) ===\n", "Welcome! There are 3 pegs.\n", "Move all disks from A to C using B\n"}
	farewells := []string{"", "Done.\n", "Time taken: 0.0%d s\n", "Elapsed: %d ms\n", "Goodbye!\nPress Enter to exit", "Finished at 12:30:%d0\n"}
	for _, w := range wordings {
		for range 8 {
			banner, farewell := banners[rng.IntN(len(banners))], farewells[rng.IntN(len(farewells))]
			if w.pegs == "A,C,B" { // the banner would contradict it
				banner = strings.ReplaceAll(banner, "C using B", "B using C")
			}
			review, err := verdictOn(func(disks int) string {
				return banner + w.print(disks) + strings.ReplaceAll(farewell, "%d", fmt.Sprint(rng.IntN(6)))
			}, "")
			if err != nil || review != nil {
				t.Errorf("%q with %q and %q: %v %q", w, banner, farewell, err, review)
			}
		}
	}
}

// recursion is the usual procedure, with a mistake.
func recursion(mistake string) func(int) string {
	return func(disks int) string {
		var out strings.Builder
		say := func(disk int, from, to string) { fmt.Fprintf(&out, "Move disk %d from %s to %s\n", disk, from, to) }
		var move func(n int, from, spare, to string)
		move = func(n int, from, spare, to string) {
			switch {
			case n == 0, n == 1 && mistake == "the base case prints nothing":
				return
			case n == 1 && mistake == "the base case does not return":
				fmt.Fprintf(&out, "Move the top disk from %s to %s\n", from, to)
			}
			if mistake == "the move comes first" {
				say(n, from, to)
			}
			if mistake == "the first call keeps its pegs" {
				move(n-1, from, spare, to)
			} else {
				move(n-1, from, to, spare)
			}
			switch mistake {
			case "the move comes first":
			case "the pegs of a move are swapped":
				say(n, to, from)
			case "it is always disk 1":
				say(1, from, to)
			case "it is always the same move":
				say(n, "A", "C")
			default:
				say(n, from, to)
			}
			if mistake == "the second call keeps its pegs" {
				move(n-1, from, spare, to)
			} else if mistake != "there is no second call" {
				move(n-1, spare, from, to)
			}
		}
		switch mistake {
		case "it is one disk short":
			move(max(disks-1, 1), "A", "B", "C")
		case "it has one disk more":
			move(disks+1, "A", "B", "C")
		case "it is always three disks":
			move(3, "A", "B", "C")
		case "the target goes by parity":
			move(disks, "A", []string{"C", "B"}[disks%2], []string{"B", "C"}[disks%2])
		default:
			move(disks, "A", "B", "C")
		}
		return out.String()
	}
}

func TestContradictionsNeedReview(t *testing.T) {
	t.Parallel()
	for want, w := range map[string]wording{
		"names another target": {"Moving {n} disks from A to C using B\n", usual, "", "A,C,B"},
		"another target than":  {"Source: A, Auxiliary: B, Destination: C\n", usual, "", "A,C,B"},
		"that it calls temp":   {"", usual, "", "start,end,temp"},
		"seems to count":       {"", usual, "Done! It took 0 moves\n", "A,B,C"},
		"taken for the disk":   {"", "第{i}步：把1号盘子从{a}移动到{b}\n", "", "A,B,C"},
	} {
		if review, _ := verdictOn(w.print, ""); !strings.Contains(strings.Join(review, ""), want) {
			t.Errorf("%q: %q", w, review)
		}
	}
}

func TestUsualMistakes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ mistake, message, review string }{
		{"the base case prints nothing", "", ""},
		{"the base case does not return", "is empty", `"Move the top disk from`},
		{"the move comes first", "", ""},
		{"the first call keeps its pegs", "", ""},
		{"the second call keeps its pegs", "", ""},
		{"there is no second call", "stops after 2 moves", ""},
		{"the pegs of a move are swapped", "", ""},
		{"it is always disk 1", "move 2 names disk 1, but the disk on top of that peg is 2", ""},
		{"it is always the same move", "", ""},
		{"it is one disk short", "stops after 1 move", ""},
		{"it has one disk more", "is empty", ""},
		{"it is always three disks", "ignores its input", "ignores its input"},
		{"the target goes by parity", "stops after", "different pegs"},
	} {
		review, err := verdictOn(recursion(c.mistake), "")
		if err == nil || !strings.Contains(err.Error(), c.message) ||
			(review == nil) != (c.review == "") || !strings.Contains(strings.Join(review, ""), c.review) {
			t.Errorf("%s: %v %q", c.mistake, err, review)
		}
	}
}
