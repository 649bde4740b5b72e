package grade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Choice is the program that is marked for a submission.
type Choice struct {
	outside.Source
	Main  string // its file, if there were several
	Doubt string // if not "", why another may have been meant
	Other string // that one's file

	isReadOnly bool // its files are, in the sandbox
}

// quickTrial is the time for a candidate's first trial.
const quickTrial = 10 * time.Second

// Choose takes the candidate that plays best in a small trial. An error is the machine's fault.
func Choose(candidates []Candidate, try func(outside.Source, time.Duration) (results.Entry, error)) (Choice, error) {
	if len(candidates) == 1 {
		return Choice{Source: candidates[0].Source, isReadOnly: candidates[0].isReadOnly}, nil
	}
	type trial struct {
		Candidate
		entry  results.Entry
		passed int64
	}
	trials := lists.Map(lists.Where(candidates, func(c Candidate) bool { return c.machine == nil }),
		func(c Candidate) trial { return trial{Candidate: c} })
	// A number in any output may win a game by luck.
	plays := func(t trial) bool { return 4*t.passed > t.entry.Instances }
	// A file that does something else may never end. It gets its full time only if it reads input, or if none plays.
	for _, isQuick := range []bool{true, false} {
		onePlays := slices.ContainsFunc(trials, plays)
		for i := range trials {
			t, s, limit := &trials[i], trials[i].Source, quickTrial
			if s.Note, s.Waiting, s.Log, s.Fresh = nil, nil, nil, true; !isQuick {
				limit = 0
			}
			if !isQuick && (t.entry.Status != results.Timeout || onePlays && !t.readsInput && !plays(*t)) {
				continue
			}
			var err error
			if t.entry, err = try(s, limit); err != nil {
				return Choice{}, err
			}
			t.passed = *cmp.Or(t.entry.Passed, new(int64))
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int {
		if a.entry.Status == results.OK && b.entry.Status == results.OK {
			return cmp.Or(len(a.entry.Review)-len(b.entry.Review), a.entry.Total.Cmp(b.entry.Total))
		}
		return cmp.Compare(b.passed, a.passed)
	})
	best := trials[0]
	if i := slices.IndexFunc(candidates, func(c Candidate) bool { return c.machine != nil }); i >= 0 && best.entry.Status != results.OK {
		return Choice{}, candidates[i].machine
	}
	choice := Choice{Source: best.Source, Main: best.Main, isReadOnly: best.isReadOnly}
	for _, other := range slices.Backward(trials[1:]) {
		bothWork := best.entry.Status == results.OK && other.entry.Status == results.OK
		switch isRandom := best.entry.NotRepeatable != "" && other.entry.NotRepeatable != ""; {
		case !plays(best):
			names := lists.Map(trials, func(t trial) string { return t.Main })
			choice.Doubt = fmt.Sprintf("none of %s is seen to play, and %s is marked", words.List(names), best.Main)
		case bothWork && (other.entry.Digest == best.entry.Digest || isRandom):
			continue
		case plays(other):
			choice.Doubt = fmt.Sprintf("both %s and %s play, and the first is marked", best.Main, other.Main)
		case (other.readsInput || other.IsFunction()) && isAttempt(other.entry):
			choice.Doubt = fmt.Sprintf("%s is marked, but %s may be the work that was meant, and it fails", best.Main, other.Main)
		default:
			continue
		}
		choice.Other = other.Main
	}
	return choice, nil
}

// isAttempt reports whether a failure is that of a broken program. A library or a self-test just ends without playing.
func isAttempt(e results.Entry) bool {
	if e.Status != results.Crashed && e.Status != results.Protocol {
		return true
	}
	first, _, _ := strings.Cut(e.Failure.Message, "\n")
	return e.Kind == results.Bot || strings.Contains(first, "exit status") || strings.Contains(first, "signal")
}
