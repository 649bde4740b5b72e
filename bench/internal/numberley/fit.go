package numberley

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/numberley/trees"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A fit plays every secret through a file's nodes under one reading, and makes a tree of them.
type fit struct {
	gamesFile
	w       Workload
	path    string
	reading replyMeaning
	replies map[string]numberley.Reply // by spelling

	found     int // secrets
	unreached int // nodes
}

func (f *fit) failAt(line int, p numberley.Position, status results.Status, format string, args ...any) {
	if f.fault != nil {
		return
	}
	f.fail(p.Candidates[0], status,
		fmt.Errorf("%s:%d: %s, %s", f.path, line, f.w.where(p.History), fmt.Sprintf(format, args...)))
}

// follow fills in the tree for a position from its node. The line is that of the node before.
func (f *fit) follow(n *trees.Node, line int, p numberley.Position, tree *numberley.Tree) {
	line = cmp.Or(n.Line, line)
	if n.Counted && n.Count != len(p.Candidates) {
		f.failAt(line, p, results.Wrong, "it counts %s, but there are %d",
			words.Count(n.Count, "candidate"), len(p.Candidates))
	}
	tree.Play = f.guessOf(n, line, p)
	if tree.Play == 0 {
		return
	}
	if _, wins := slices.BinarySearch(p.Candidates, tree.Play); wins {
		f.found++
	}
	cells, implied := p.Split(tree.Play), n.Implied
	if n.Guess == "" {
		implied = 1
	}
	next := f.nodesOfCells(n, line, p, tree.Play, cells)
	for i, cell := range cells {
		below := new(numberley.Tree)
		tree.Branches = append(tree.Branches, numberley.Branch{Reply: cell.LastReply(), Tree: below})
		switch {
		case next[i] != nil:
			f.follow(next[i], line, cell, below)
		case len(cell.Candidates) <= implied:
			f.follow(&trees.Node{Counted: true, Count: len(cell.Candidates)}, line, cell, below)
		default:
			f.failAt(line, cell, results.Wrong, "a branch is missing, for %s such as %s",
				words.Count(len(cell.Candidates), "secret"), cell.Candidates[0])
		}
	}
}

// nodesOfCells returns the node that a node has for each cell of its guess, or nil. It checks its other branches.
func (f *fit) nodesOfCells(
	n *trees.Node, line int, p numberley.Position, guess numberley.Code, cells []numberley.Position,
) []*trees.Node {
	_, wins := slices.BinarySearch(p.Candidates, guess)
	next := make([]*trees.Node, len(cells))
	for _, b := range n.Branches {
		reply := numberley.Reply{Common: int(b.Placed + b.Misplaced), Placed: int(b.Placed)}
		if !b.Known {
			reply = f.replies[b.Reply]
		}
		i := slices.IndexFunc(cells, func(cell numberley.Position) bool { return cell.LastReply() == reply })
		won := 0
		if wins && reply == f.w.Rules.Win() {
			won = 1
		}
		switch {
		case b.Node == nil:
		case i >= 0 && next[i] != nil:
			f.failAt(line, cells[i], results.Wrong, "it has two branches")
		case i >= 0:
			next[i] = b.Node
		case b.Node.Counted && b.Node.Count != won:
			f.failAt(line, p, results.Wrong, "it counts %s for the reply %s to %s, but there are %d",
				words.Count(b.Node.Count, "candidate"), f.w.Notation.Format(reply), guess, won)
		case !b.Node.Counted && (won == 0 || len(b.Node.Branches) > 0):
			f.unreached++
		}
	}
	return next
}

// guessOf returns a node's guess, or 0 if it cannot be played.
func (f *fit) guessOf(n *trees.Node, line int, p numberley.Position) numberley.Code {
	if len(p.History) >= f.w.maxTurns() {
		f.failAt(line, p, results.Endless, "there is no win within %d turns (--max-turns)", f.w.maxTurns())
		return 0
	}
	guess, err := p.Candidates[0], error(nil)
	if n.Guess == "" && (!n.Counted || len(p.Candidates) > 2) {
		f.failAt(line, p, results.Wrong, "a guess is missing, for %s such as %s",
			words.Count(len(p.Candidates), "secret"), guess)
		return 0
	}
	if n.Guess != "" {
		guess, err = parseCell(strings.Map(withoutSeparators, n.Guess), f.w.Rules)
	}
	if err != nil {
		err = fmt.Errorf("the guess %w", err)
	} else {
		err = f.w.checkLegal(guess, p.History)
	}
	if err == nil && len(p.History) == 0 && f.w.First != 0 && guess != f.w.First {
		err = fmt.Errorf("it opens with %s, but --first is %s", guess, f.w.First)
	}
	if err != nil {
		f.failAt(line, p, results.Illegal, "%v", err)
		return 0
	}
	return guess
}

func withoutSeparators(r rune) rune {
	if strings.ContainsRune(" ,()[]", r) {
		return -1
	}
	return r
}
