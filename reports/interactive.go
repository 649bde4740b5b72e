package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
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
}

type exploredTree struct {
	Name  string       `json:"name"`
	Tree  results.Tree `json:"tree"`
	CutAt int          `json:"cutAt"`

	Worst   string   `json:"-"`
	Hardest []string `json:"-"`
	More    int64    `json:"-"` // secrets as hard that are not listed
}

func (s *section) explorer() *explorer {
	e := &explorer{Length: s.steps[0][0].Params.Rules.Length}
	for _, r := range ranked(s.steps[0]) {
		if !r.ok() || r.Detail == nil || len(r.Detail.Tree) == 0 {
			continue
		}
		e.PlacedMisplaced = e.PlacedMisplaced || r.Detail.PlacedMisplaced
		t := exploredTree{Name: words.Visible(r.label()), Worst: r.Worst.String()}
		if t.Tree, t.CutAt = r.Detail.Tree.Cut(explorerNodes); t.CutAt == 0 {
			t.CutAt = r.Detail.CutAt
		}
		for _, node := range r.tree() {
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
	return e
}

// An animation is one small solution, as the state after each step.
type animation struct {
	Puzzle   string    `json:"puzzle"`
	Title    string    `json:"-"`
	Sizes    []int64   `json:"sizes"`  // the number of pegs, or the two buckets' sizes
	Goal     int64     `json:"goal"`   // buckets only
	States   [][]int64 `json:"states"` // each disk's peg, or each bucket's litres
	Captions []string  `json:"captions"`
}

// animation returns the section's solution that is best to watch, or nil.
func (s *section) animation() (best *animation) {
	for _, r := range s.all() {
		switch {
		case !r.ok() || r.Detail == nil:
		case r.Detail.Example != nil && s.puzzle == results.Buckets:
			return bucketAnimation(r)
		case r.Detail.Moves != "" && r.Params.Disks == 3:
			return hanoiAnimation(r)
		case r.Detail.Moves != "" && best == nil:
			best = hanoiAnimation(r)
		}
	}
	return best
}

func hanoiAnimation(r *result) *animation {
	pegs := make([]int64, r.Params.Disks)
	a := &animation{
		Puzzle: results.Hanoi, Title: fmt.Sprintf("Watch %s move %s", r.name, words.Count(len(pegs), "disk")),
		Sizes: []int64{int64(r.Params.Pegs)}, States: [][]int64{slices.Clone(pegs)}, Captions: []string{"all disks on A"},
	}
	for move := range strings.FieldsSeq(r.Detail.Moves) {
		disk := slices.Index(pegs, int64(move[0])-'A')
		if len(move) != 2 || disk < 0 || move[1] < 'A' || int(move[1]-'A') >= r.Params.Pegs {
			return nil
		}
		pegs[disk] = int64(move[1] - 'A')
		a.States, a.Captions = append(a.States, slices.Clone(pegs)), append(a.Captions, fmt.Sprintf("disk %d from %c to %c", disk+1, move[0], move[1]))
	}
	return a
}

func bucketAnimation(r *result) *animation {
	x := r.Detail.Example
	a := &animation{
		Puzzle: results.Buckets, Title: fmt.Sprintf("Watch %s measure %d with buckets of %d and %d litres", r.name, x.Goal, x.One, x.Two),
		Sizes: []int64{x.One, x.Two}, Goal: x.Goal, States: [][]int64{{0, 0}}, Captions: []string{"both empty"},
	}
	for _, step := range x.Steps {
		a.States = append(a.States, []int64{step.One, step.Two})
		a.Captions = append(a.Captions, fmt.Sprintf("%s, leaving %d and %d", words.Visible(step.Action), step.One, step.Two))
	}
	return a
}
