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
	groups := byName(lists.Where(resultsOf(sections), (*Result).failed))
	for _, group := range groups {
		r := group[0]
		how := cmp.Or(r.Failure, &results.Failure{})
		title := fmt.Sprintf("%s failed (%s)", r.Name, r.Outcome())
		failures = append(failures, Failure{title, how.Message, how.Instance, how.Command, r.Section, len(groups) == 1})
	}
	return failures
}
