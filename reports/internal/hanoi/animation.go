package hanoi

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/steps"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

//go:embed scene.js
var scene string

// mostAnimated is the most disks whose solution is animated.
const mostAnimated = 16

// animation shows three disks if it can, and otherwise the fewest.
func animation(s *view.Section) *view.Card {
	shown := lists.Where(s.All(), func(r *view.Result) bool {
		return r.OK() && r.Detail != nil && r.Detail.Moves != "" && r.Params.Disks <= mostAnimated
	})
	if len(shown) == 0 {
		return nil
	}
	return animate(shown[max(slices.IndexFunc(shown, func(r *view.Result) bool { return r.Params.Disks == 3 }), 0)])
}

func animate(r *view.Result) *view.Card {
	pegs := make([]int64, r.Params.Disks)
	a := view.Animation{
		Puzzle: results.Hanoi, Title: fmt.Sprintf("Watch %s move %s", r.Name, words.Count(len(pegs), "disk")),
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
	if a.Stacks = callStacks(len(pegs), r.Detail.Moves); a.Stacks != nil {
		a.Beside = "The call stack of the recursive solution"
	}
	return a.Card(scene)
}

// callStacks returns the calls in progress before the first move and at each, or nil unless the moves are those
// of the recursive solution.
func callStacks(disks int, shown string) [][]string {
	moves, _ := steps.Tower("recursive", disks, 3)
	if strings.Join(lists.Map(moves, steps.Move.String), " ") != shown {
		return nil
	}
	stacks := [][]string{{moves[len(moves)/2].Call()}}
	for _, m := range moves {
		stacks = append(stacks, lists.Map(steps.Calls(moves, m), steps.Move.Call))
	}
	return stacks
}
