package view

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Card is an interactive part of the page.
type Card struct {
	Template string // of html/template; it gets the Data, and the ID of its section
	Data     any
	Scripts  []string
}

// An Animation is the small solutions of one puzzle, to choose from and watch.
type Animation struct {
	Puzzle string   `json:"puzzle"`
	Cases  []*Case  `json:"cases"`
	Notes  []string `json:"-"` // on what is left out
}

// A Case is one instance, and what some solvers do with it.
type Case struct {
	Name  string  `json:"name"`
	Sizes []int64 `json:"sizes"` // what the puzzle's scene needs to know of it
	Runs  []Run   `json:"runs"`
}

// A Run is one solver's steps.
type Run struct {
	Name    string `json:"name"`
	Method  string `json:"method,omitempty"`  // the kind of working that the scene can show
	Steps   any    `json:"steps"`             // in the scene's own form
	Working any    `json:"working,omitempty"` // likewise
	Failure string `json:"failure,omitempty"` // why the steps end before the goal, or are wrong
}

var (
	//go:embed animation.html
	animationTemplate string
	//go:embed animation.js
	animationScript string
)

// maxRuns is how many solvers can be watched on one case.
const maxRuns = 16

// Animate returns the one card of a puzzle that plays its solutions, or nil if another section has it. A function gives
// the cases in a result's detail, each with one run. The scene is a script, and needs says what can be animated.
func Animate(s *Section, scene, needs string, casesOf func(*Result, *results.Detail) []Case) *Card {
	a, home := Animation{Puzzle: s.Puzzle}, s.Siblings[0]
	all, shown := resultsOf(s.Siblings), map[string]bool{}
	for _, r := range all {
		detail, failure := r.Detail, ""
		if r.Failure != nil {
			detail = r.Failure.Detail
			failure = words.Visible(words.Shorten(strings.SplitN(r.Failure.Message, "\n", 2)[0], 300))
		}
		if detail == nil {
			continue
		}
		for _, c := range casesOf(r, detail) {
			if len(a.Cases) == 0 {
				home = r.Section
			}
			c.Runs[0].Name = words.Visible(r.Name)
			c.Runs[0].Failure = failure
			a.add(c)
			shown[r.Name] = true
		}
		if len(a.Cases) > 0 && s != home {
			break // the card is another section's
		}
	}
	if s != home {
		return nil
	}
	absent := lists.Where(lists.FirstOfEach(all, nameOf), func(r *Result) bool { return !shown[r.Name] })
	if len(absent) > 0 || len(a.Cases) < len(s.Steps) {
		a.Notes = append(a.Notes, "An animation needs "+needs+".")
		if len(absent) > 0 && len(a.Cases) > 0 {
			a.Notes[0] += " So there is none for " + words.Shorten(Names(absent), 200) + "."
		}
	}
	if slices.ContainsFunc(a.Cases, func(c *Case) bool { return len(c.Runs) == maxRuns }) {
		a.Notes = append(a.Notes,
			fmt.Sprintf("It has at most %d solvers for a case, with those that fail first.", maxRuns))
	}
	return &Card{Template: animationTemplate, Data: a, Scripts: []string{animationScript, scene}}
}

func (a *Animation) add(c Case) {
	at := slices.IndexFunc(a.Cases, func(other *Case) bool { return other.Name == c.Name })
	if at < 0 {
		a.Cases = append(a.Cases, &c)
		return
	}
	runs, run := a.Cases[at].Runs, c.Runs[0]
	switch {
	case slices.ContainsFunc(runs, func(other Run) bool { return other.Name == run.Name }):
	case run.Failure != "":
		runs = slices.Insert(runs, 0, run)
	default:
		runs = append(runs, run)
	}
	a.Cases[at].Runs = runs[:min(len(runs), maxRuns)]
}
