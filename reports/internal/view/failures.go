package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// A Failure is the first way in which a strategy failed on a puzzle.
type Failure struct {
	Title, Cause, Instance, Command string
	Section                         *Section
	Alone                           bool // no other strategy failed on the puzzle
}

// firstFailures returns the first result with which each strategy fails.
func firstFailures(rs []*Result) []*Result {
	return lists.FirstOfEach(lists.Where(rs, (*Result).failed), nameOf)
}

func (s *Section) failures() []*Result { return firstFailures(slices.Concat(s.ByStrategy()...)) }

func (s *Section) failureByName() map[string]*Result {
	failures := map[string]*Result{}
	for _, r := range s.failures() {
		failures[r.Name] = r
	}
	return failures
}

// Failures returns the first failure of each strategy in a puzzle's sections.
func Failures(sections []*Section) []Failure {
	failed := firstFailures(resultsOf(sections))
	return lists.Map(failed, func(r *Result) Failure {
		how := cmp.Or(r.Failure, &results.Failure{})
		title := fmt.Sprintf("%s failed (%s)", r.Name, r.Outcome())
		return Failure{title, how.Message, how.Instance, how.Command, r.Section, len(failed) == 1}
	})
}
