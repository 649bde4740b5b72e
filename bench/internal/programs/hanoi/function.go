package hanoi

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/programs/hanoi/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
)

// A function returns the moves, or prints them. Either way they are read as a player's are.
type function struct {
	*session.Function
	*Translator
}

func newFunction(p *session.Program, t *Translator) *function {
	f := &function{Translator: t}
	f.Function = session.NewFunction(p, f.findDialogue, "from", "source", "to", "target", "destination")
	return f
}

func (f *function) findDialogue(ctx context.Context) session.Dialogue {
	// The pegs may be passed in any order: the moves show which is the source, and which the target.
	ways := lists.Map([]string{
		"{disks}", "{disks} A B C", "{disks} 1 2 3", "A B C {disks}", "1 2 3 {disks}", "{disks} 1 3", "{disks} 0 2",
	}, session.WithArguments)
	run := func(setup session.Setup, trial int) (string, error) {
		output, err := f.output(ctx, setup, trial+1)
		if !errors.Is(err, session.ErrWrongArguments) {
			output += "\n" // so that a call which fits counts for more than one which does not
		}
		return output, err
	}
	read := func(d *session.Dialogue, outputs []string) (chosenReading, session.Merit) {
		// Names that are given must not choose the call, or one that passes the pegs could hide a wrong default.
		reading, merit := chooseReading(d, outputs, f.pegs)
		if f.Hints.PegNames != "" {
			d.PegNames, d.Advice = f.Hints.PegNames, session.Advice{}
			reading, _ = chooseReading(d, outputs, f.pegs)
		}
		return reading, merit
	}
	dialogue, reading := session.Survey(ctx, ways, talk.MaxTrialDisks, run, read)
	f.reading = reading
	return dialogue
}

// output returns the moves that the function returns, one on a line, or else what it prints.
func (f *function) output(ctx context.Context, setup session.Setup, disks int) (string, error) {
	moves, printed, err := f.call(ctx, setup, disks)
	if len(moves) == 0 {
		return printed, err
	}
	if f.pegs > 3 {
		first, _, err := f.call(ctx, setup, 1)
		if len(first) == 0 {
			return "", err
		}
		moves = inLetters(slices.Concat(first[:1], moves), f.pegs)[1:]
	}
	return strings.Join(moves, "\n"), nil
}

func (f *function) call(
	ctx context.Context, setup session.Setup, disks int,
) (moves []string, printed string, err error) {
	setup.Values = valuesOf(disks, f.pegs)
	r, err := f.Call(ctx, session.CallWith(setup))
	if text, ok := r.Value.(string); ok && r.Printed == "" {
		return nil, text, nil
	}
	list, _ := r.Value.([]any)
	return lists.Map(list, func(move any) string {
		return strings.Join(lists.Map(session.Leaves(move), func(part any) string { return fmt.Sprint(part) }), " -> ")
	}), r.Printed, err
}

// inLetters names many pegs by letters, since the reader learns a program's own names only for three. The first
// move must be the one for a single disk, from the source to the target.
func inLetters(moves []string, pegs int) []string {
	between := regexp.MustCompile(`\W+(to\W+)?`)
	letters := map[string]string{}
	return lists.Map(moves, func(move string) string {
		parts := strings.Split(move, " -> ")
		if len(parts) == 1 && len(move) == 2 {
			parts = strings.Split(move, "")
		} else if len(parts) == 1 {
			parts = between.Split(strings.TrimSpace(move), -1)
		}
		return strings.Join(lists.Map(parts[max(len(parts)-2, 0):], func(name string) string {
			if order := "A" + hanoi.Peg(pegs-1).String() + "BCDEFGHIJKLMNO"[:pegs-2] + "?"; letters[name] == "" {
				letters[name] = string(order[min(len(letters), pegs)])
			}
			return letters[name]
		}), " -> ")
	})
}

// Solve implements hanoi.Solver.
func (f *function) Solve(ctx context.Context, problem hanoi.Problem, out *hanoi.Stream) error {
	output, err := f.output(ctx, session.Setup{Dialogue: f.Dialogue, Output: roomFor(problem)}, problem.Disks())
	if err != nil && !errors.Is(err, session.ErrWrongArguments) {
		return err
	}
	var moves []hanoi.Move
	if err == nil {
		moves, err = f.reading.judge(&f.Base, output, problem)
	}
	out.PutAll(moves) // after a failure, those that kept the rules
	return f.Advised(err)
}
