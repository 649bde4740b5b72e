package numberley

import (
	"slices"

	_ "embed"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

const (
	explorerNodes = 9000 // the most of each tree that the page holds
	hardestShown  = 5
)

// An explorer is the data that the page's script needs to walk the guessers' trees.
type explorer struct {
	Length          int            `json:"length"`
	PlacedMisplaced bool           `json:"placedMisplaced"`
	Guessers        []exploredTree `json:"guessers"`
	More            int            `json:"-"` // guessers that are left out
}

type exploredTree struct {
	Name  string       `json:"name"`
	Tree  results.Tree `json:"tree"`
	CutAt int          `json:"cutAt"`

	Worst   string   `json:"-"`
	Hardest []string `json:"-"`
	More    int64    `json:"-"` // secrets as hard that are not listed
}

var (
	//go:embed explorer.html
	explorerTemplate string
	//go:embed explorer.js
	explorerScript string
)

func explorerCard(s *view.Section) *view.Card {
	e := &explorer{Length: s.Steps[0][0].Params.Rules.Length}
	for _, r := range s.Ranked() {
		if !r.OK() || r.Detail == nil || len(r.Detail.Tree) == 0 {
			continue
		}
		if len(e.Guessers) == mostCompared {
			e.More++
			continue
		}
		e.PlacedMisplaced = e.PlacedMisplaced || r.Detail.PlacedMisplaced
		t := exploredTree{Name: words.Visible(r.Label()), Worst: r.Worst.String()}
		t.Tree, t.CutAt = r.Detail.Tree.Cut(explorerNodes)
		if t.CutAt == 0 {
			t.CutAt = r.Detail.CutAt
		}
		for _, node := range wholeTree(r) {
			if node.Wins && int64(node.Turn) == r.Worst.Int64() {
				t.Hardest = append(t.Hardest, node.Guess)
			}
		}
		slices.Sort(t.Hardest)
		t.More, t.Hardest = int64(max(len(t.Hardest)-hardestShown, 0)), t.Hardest[:min(len(t.Hardest), hardestShown)]
		e.Guessers = append(e.Guessers, t)
	}
	if len(e.Guessers) == 0 {
		return nil
	}
	return &view.Card{Template: explorerTemplate, Data: e, Scripts: []string{explorerScript}}
}
