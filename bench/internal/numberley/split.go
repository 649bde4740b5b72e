package numberley

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A splitter does for the referee what [numberley.Position.Split] does, with the same plain
// scorer, but in place. It is scratch space for one goroutine.
type splitter struct {
	replies  []uint8 // 16·common + placed, for each candidate
	unsorted []numberley.Code
	next     [256]int32 // by reply; all 0 between calls
	occur    []uint8
	history  numberley.History

	trees    slab[numberley.Tree]
	branches slab[numberley.Branch]
	sizes    slab[int32]
}

// split gives a node its branches, and returns their sizes. It sorts the candidates: the one
// that was guessed, if any, and then each cell in ascending order.
func (s *splitter) split(node *numberley.Tree, candidates []numberley.Code) (sizes []int32) {
	guess := node.Play
	if len(candidates) == 1 && candidates[0] == guess {
		return nil
	}
	s.replies = s.replies[:0]
	s.unsorted = s.unsorted[:0]
	s.occur = s.occur[:0]
	for _, c := range candidates {
		if c == guess {
			continue
		}
		reply := numberley.Score(c, guess)
		index := uint8(16*reply.Common + reply.Placed)
		s.next[index]++
		if s.next[index] == 1 {
			s.occur = append(s.occur, index)
		}
		s.replies = append(s.replies, index)
		s.unsorted = append(s.unsorted, c)
	}
	slices.Sort(s.occur)
	node.Branches = s.branches.take(len(s.occur))
	sizes = s.sizes.take(len(s.occur))
	subtrees := s.trees.take(len(s.occur))
	start := int32(len(candidates) - len(s.unsorted))
	for i, index := range s.occur {
		node.Branches[i] = numberley.Branch{
			Reply: numberley.Reply{Common: int(index / 16), Placed: int(index % 16)},
			Tree:  &subtrees[i],
		}
		sizes[i], s.next[index] = s.next[index], start
		start += sizes[i]
	}
	candidates[0] = guess // overwritten unless it is a candidate
	for i, index := range s.replies {
		candidates[s.next[index]] = s.unsorted[i]
		s.next[index]++
	}
	for _, index := range s.occur {
		s.next[index] = 0
	}
	return sizes
}

// A slab hands out many short slices from few allocations.
type slab[T any] []T

func (s *slab[T]) take(n int) []T {
	if len(*s) < n {
		*s = make([]T, max(n, 512))
	}
	taken := (*s)[:n:n]
	*s = (*s)[n:]
	return taken
}
