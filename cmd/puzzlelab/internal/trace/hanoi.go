package trace

import (
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// mostDisks keeps the trace of a tower within the limit on steps.
const mostDisks = 12

// Hanoi returns the trace of a built-in solver on a problem that it suits.
func Hanoi(name string, p hanoi.Problem) (Trace, error) {
	tower, ok := map[string]func(disks int) Trace{"recursive": recursion, "stack": stack, "iterative": iteration}[name]
	switch {
	case name == "bfs":
		return hanoiSearch(p)
	case !ok:
		return Trace{}, noTrace(name, "recursive", "stack", "iterative", "bfs")
	case p.Disks() > mostDisks:
		return Trace{}, tooLong(fmt.Sprintf("at most %d disks", mostDisks))
	}
	return tower(p.Disks()), nil
}

// A task is to move a tower.
type task struct {
	disks           int
	from, to, spare hanoi.Peg
}

func (t task) String() string { return fmt.Sprintf("tower(%d, %s to %s)", t.disks, t.from, t.to) }

// before and after are the two smaller towers to move, around the move of the largest disk.
func (t task) before() task { return task{t.disks - 1, t.from, t.spare, t.to} }
func (t task) after() task  { return task{t.disks - 1, t.spare, t.to, t.from} }

func describeMove(number, disk int, from, to hanoi.Peg) string {
	return fmt.Sprintf("%d: disk %d %s -> %s", number, disk, from, to)
}

func recursion(disks int) Trace {
	calls, moves := 0, 0
	var call func(parent *Step, t task, depth int)
	call = func(parent *Step, t task, depth int) {
		calls++
		if t.disks == 0 {
			return
		}
		step := parent.add("%v at depth %d", t, depth)
		call(step, t.before(), depth+1)
		moves++
		step.add("%s", describeMove(moves, t.disks, t.from, t.to))
		call(step, t.after(), depth+1)
	}
	top := new(Step)
	call(top, task{disks, hanoi.A, hanoi.C, hanoi.B}, 1)
	return Trace{Root: top.Below[0], Notes: []string{
		fmt.Sprintf("It makes %d calls, at most %d deep. Those for no disks return at once, and are not shown.", calls, disks+1),
	}}
}

func stack(disks int) Trace {
	root := &Step{Text: "A tower waits on the stack while the disks above its largest move aside."}
	var waiting []task
	pushes, moves := 0, 0
	for t := (task{disks, hanoi.A, hanoi.C, hanoi.B}); t.disks > 0 || len(waiting) > 0; t = t.after() {
		for ; t.disks > 0; t = t.before() {
			waiting, pushes = append(waiting, t), pushes+1
		}
		held := lists.Map(waiting, func(t task) string { return fmt.Sprintf("%d:%s%s", t.disks, t.from, t.to) })
		t, waiting, moves = waiting[len(waiting)-1], waiting[:len(waiting)-1], moves+1
		root.add("%s, from the top of the stack [%s]", describeMove(moves, t.disks, t.from, t.to), strings.Join(held, " "))
	}
	return Trace{Root: root, Notes: []string{fmt.Sprintf("It makes %d pushes, and the stack holds at most %d. In it, 3:AC is a tower of 3 that is to go from A to C.", pushes, disks)}}
}

func iteration(disks int) Trace {
	round, parity := []hanoi.Peg{hanoi.A, hanoi.C, hanoi.B}, "odd"
	if disks%2 == 0 {
		round, parity = []hanoi.Peg{hanoi.A, hanoi.B, hanoi.C}, "even"
	}
	root := &Step{Text: fmt.Sprintf("The number of disks is %s, so the smallest goes round %s, %s, %s.", parity, round[0], round[1], round[2])}
	tower, _ := hanoi.Tower(disks, 3)
	board := hanoi.NewBoard(tower)
	for number := 1; board.Position() != tower.To; number++ {
		from, to, rule := round[number/2%3], round[(number/2+1)%3], "the smallest disk goes on round"
		if number%2 == 0 {
			from, to, rule = round[(number/2+1)%3], round[(number/2+2)%3], "the only legal move that leaves the smallest alone"
		}
		disk, err := board.Play(hanoi.NewMove(from, to))
		if err != nil {
			from, to = to, from
			disk, _ = board.Play(hanoi.NewMove(from, to)) // between two pegs, one way is always legal
		}
		root.add("%s: %s", describeMove(number, disk, from, to), rule)
	}
	return Trace{Root: root}
}

func hanoiSearch(p hanoi.Problem) (Trace, error) {
	next := func(from hanoi.Position) (reached []hanoi.Position) {
		for pegs := range p.Pegs * p.Pegs {
			board := hanoi.NewBoard(hanoi.Problem{Pegs: p.Pegs, From: from})
			if _, err := board.Play(hanoi.NewMove(hanoi.Peg(pegs/p.Pegs), hanoi.Peg(pegs%p.Pegs))); err == nil {
				reached = append(reached, board.Position())
			}
		}
		return reached
	}
	root, states, ok := spread(p.To, next, func(at hanoi.Position) bool { return at == p.From }, func(at hanoi.Position) string { return string(at) })
	if !ok {
		return Trace{}, tooLong("fewer disks or pegs")
	}
	return Trace{Root: root, ByLevels: true, Notes: []string{
		fmt.Sprintf("It spreads out from the goal until it meets the start (*), and reaches %d positions. A position gives each disk's peg, smallest first.", states),
	}}, nil
}
