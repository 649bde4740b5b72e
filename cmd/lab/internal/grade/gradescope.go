package grade

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// Gradescope is what an autograder writes.
type Gradescope struct {
	Score       float64  `json:"score"`
	Output      string   `json:"output"`
	Format      string   `json:"output_format"`
	TestFormat  string   `json:"test_output_format"`
	Tests       []test   `json:"tests"`
	Leaderboard []figure `json:"leaderboard"`
}

type test struct {
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	Output   string  `json:"output"`
}

type figure struct {
	Name  string `json:"name"`
	Value any    `json:"value"`
	Order string `json:"order,omitempty"`
}

// NotMarked returns the result for a submission that could not be marked. The site insists on a score.
func NotMarked(reason error) Gradescope {
	output := fmt.Sprintf("This is not a mark. The submission could not be marked, so please tell your teacher: %v",
		reason)
	return Gradescope{0, output, "text", "text", []test{}, []figure{}}
}

// Gradescope returns the result for the board's first submission.
func (b *Board) Gradescope(feedback string) Gradescope {
	r := b.Submissions()[0]
	passing := b.pointsFor(float64(r.Passed)/float64(r.Instances), false, 0)
	quality := "Only a solver that passes every instance is given these points."
	figures := []figure{{"passed", r.Passed, ""}}
	if r.Failed == nil {
		quality = fmt.Sprintf("The total is %v, and the best known is %v.", r.Total, cmp.Or(b.Best, r.Total))
		figures = []figure{{"total", r.Total, "asc"}, {"worst", r.Worst, "asc"}, figures[0]}
	}
	passed := strings.TrimSpace(fmt.Sprintf("It passed %d of %d. %s", r.Passed, r.Instances, b.cells(r)["message"]))
	return Gradescope{r.Points, feedback, "text", "text", []test{
		{"Instances passed", passing, b.Weights.Passing, passed},
		{"Closeness to the best total", math.Round(100*(r.Points-passing)) / 100, b.Weights.Quality, quality},
	}, figures}
}
