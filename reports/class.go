package reports

import (
	"fmt"

	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// A Class is a leaderboard of marks, best first.
type Class struct {
	Title string
	Most  float64 // points
	Rows  []Mark
	Notes []string
}

// A Mark is one row of a leaderboard.
type Mark struct {
	Name, Rank            string
	Points                float64
	Status, Passed, Total string
	Remark, Review        string
	Feedback              string // the address of its file, from the page
}

// classView is what the page shows of a class.
type classView struct{ *Class }

// Unsure returns the marks that need review.
func (c classView) Unsure() []Mark {
	return lists.Where(c.Rows, func(m Mark) bool { return m.Review != "" })
}

// Share returns the length of a mark's bar.
func (c classView) Share(m Mark) string { return fmt.Sprintf("%.1f%%", 100*m.Points/c.Most) }
