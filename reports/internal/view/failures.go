package view

import (
	"cmp"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// A Failure is the first way in which a strategy failed on a puzzle.
type Failure struct {
	Title, Cause, Instance, Command string
	Section                         *Section
	Alone                           bool // no other strategy failed on the puzzle
}

// Failures returns the first failure of each strategy in a puzzle's sections.
func Failures(sections []*Section) (failures []Failure) {
	var failed []*Result
	for _, s := range sections {
		failed = append(failed, lists.Where(s.All(), func(r *Result) bool { return r.Status.Failed() })...)
	}
	groups := lists.GroupBy(failed, func(r *Result) string { return r.Name })
	for _, group := range groups {
		r := group[0]
		how := cmp.Or(r.Failure, &results.Failure{})
		failures = append(failures, Failure{fmt.Sprintf("%s failed (%s)", r.Name, r.Outcome()), how.Message, how.Instance, how.Command, r.Section, len(groups) == 1})
	}
	return failures
}
