package numberley

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// Flatten returns a refereed tree in the form that results and reports use.
func (w Workload) Flatten(tree *numberley.Tree) results.Tree {
	return flatten(nil, tree, w.Rules.Start())
}

// flatten appends the nodes of a tree, depth first.
func flatten(nodes results.Tree, tree *numberley.Tree, p numberley.Position) results.Tree {
	node := results.Node{Turn: len(p.History) + 1, Reply: "-", Guess: tree.Play.String(), Candidates: len(p.Candidates)}
	if len(p.History) > 0 {
		node.Reply = p.LastReply().String()
	}
	_, node.Wins = slices.BinarySearch(p.Candidates, tree.Play)
	nodes = append(nodes, node)
	for i, cell := range p.Split(tree.Play) {
		nodes = flatten(nodes, tree.Branches[i].Tree, cell)
	}
	return nodes
}

// Unflatten is the inverse of Flatten, for a tree that is whole and valid.
func (Workload) Unflatten(nodes results.Tree) *numberley.Tree {
	var path []*numberley.Tree
	for _, node := range nodes {
		tree := new(numberley.Tree)
		tree.Play, _ = numberley.ParseCode(node.Guess)
		path = append(path[:node.Turn-1], tree)
		if reply, err := numberley.CommonPlaced.Parse(node.Reply); err == nil {
			parent := path[node.Turn-2]
			parent.Branches = append(parent.Branches, numberley.Branch{Reply: reply, Tree: tree})
		}
	}
	return path[0]
}
