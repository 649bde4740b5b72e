package buckets

import "github.com/puzzlelab/puzzlelab/reports/internal/view"

func rules(s *view.Section) []string {
	start := "one of them is to be filled first"
	if s.First().Params.Start != "" {
		start = "either may be filled first"
	}
	return []string{
		"Two empty buckets have known sizes, and " + start + ". The aim is to have an exact amount in either, in few actions.",
		"An action fills a bucket, empties one, or pours until one is empty or the other is full. Some amounts are impossible.",
	}
}

func builtIn() []view.About {
	return []view.About{
		{Name: "bfs", Subject: "BFS", Text: "Tries every action in every state, the nearest states first."},
		{Name: "number-theory", Text: "Counts the actions without taking them, by Euclid's algorithm."},
		{Name: "simulation", Text: "Fills, pours and empties until the amount appears."},
	}
}

func meanings() map[string]string {
	return map[string]string{
		"smaller bucket": "Its size in litres. The other is the next Fibonacci number.",
		"solved":         "The problems that have a solution. The rest are impossible.",
		"actions":        "The actions of all solutions together. The referee accepts only the fewest.",
		"work":           "States visited for bfs, actions for simulation, and divisions for number-theory. k is a thousand and M a million.",
		"peak space":     "The most states that it holds at once. A state is the litres in the two buckets.",
	}
}
