package hanoi

import "github.com/puzzlelab/puzzlelab/reports/internal/view"

func rules(*view.Section) []string {
	return []string{
		"A tower of disks stands on the first peg, with the smallest on top. The aim is to bring it to the last peg in few moves.",
		"A move takes the top disk of one peg to another, and never onto a smaller disk.",
	}
}

func builtIn() []view.About {
	return []view.About{
		{Name: "recursive", Text: "Moves all but the largest disk aside, moves that one, and moves the others back."},
		{Name: "iterative", Text: "Moves the smallest disk on every other move, always the same way round."},
		{Name: "stack", Text: "Does what recursive does, with a stack in place of the calls."},
		{Name: "binary", Text: "Reads each move from the bits of its number."},
		{Name: "blocks", Text: "Writes the moves of a small tower down once, and then copies them."},
		{Name: "frame-stewart", Subject: "Frame-Stewart", Text: "With more pegs, sets the best number of disks aside."},
		{Name: "bfs", Subject: "BFS", Text: "Searches all positions breadth first, knowing only the rules."},
		{Name: "shortest", Text: "Goes between any two positions, moving the largest disk once or twice."},
		{Name: "halves", Text: "With more pegs, always sets half of the disks aside."},
		{Name: "largest-once", Text: "Always moves the largest disk once, which is a common mistake."},
	}
}

func meanings() map[string]string {
	return map[string]string{
		"disks":       "The height of the tower.",
		"moves":       "The moves of all solutions together. A number in brackets is the excess over the fewest.",
		"too long on": "The instances on which the solution is not a shortest one.",
		"work":        "Calls for a recursive solver, pushes for stack, positions for bfs, and moves for the rest. k is a thousand and M a million.",
		"peak space":  "The most that it holds at once besides the pegs. A frame is a call that is in progress.",
	}
}
