package buckets

import (
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/internal/buckets/talk"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
)

func readAnswer(text string, p buckets.Problem, right solution) (buckets.Answer, error) {
	claim, err := talk.ReadAnswer(text, p.Goal)
	return answerOf(claim, p, right), err
}

func TestAnswersAmongWords(t *testing.T) {
	p := buckets.Problem{One: 3, Two: 5, Goal: 1} // the right answer is 4 one 5
	const prompts = "Size of bucket 1: Size of bucket 2: Goal: Start (one/two): "
	for text, want := range map[string]string{
		"4 one 5": "4 one 5", "(4, 'one', 5)": "4 one 5", "4 1 5": "4 one 5", "4\none\n5": "4 one 5", "4": "4 one 5",
		"Moves: 4\nGoal bucket: one\nOther bucket: 5":                                           "4 one 5",
		"moves=4 goalBucket=one otherBucket=5":                                                  "4 one 5",
		"It takes 4 moves. Bucket one has 1 litres, and the other has 5.":                       "4 one 5",
		"Solved in 4 steps: the goal is in bucket 1, and bucket 2 holds 5":                      "4 one 5",
		"The goal is in bucket one after 4 actions, with 5 litres in the other":                 "4 one 5",
		"Step 1: fill one\nStep 2: pour\nStep 3: fill one\nStep 4: pour (1, 5)\nTotal steps: 4": "4 one 5",
		"Minimum number of steps required is 4":                                                 "4 one 5",
		"The answer is 4 one 5":                                                                 "4 one 5",
		"Goal bucket: two\nOther bucket: 6\nMoves: 4":                                           "4 two 6", "Goal bucket: one\nOther bucket: 5\nMoves: 4": "4 one 5",
		"Minimum number of steps to measure 1 litres is 4": "4 one 5", "Enter the size of bucket 2\nEnter the goal\n4": "4 one 5",
		"Solved in 4 moves: bucket one has 5 litres, bucket two has 1 litres": "4 two 5",
		"Impossible\nGoodbye!": "impossible", "The goal could not be reached": "impossible",
		"5 one 5": "5 one 5", "4 two 5": "4 two 5", "4 one 0": "4 one 0",
		"Moves: 4\nGoal bucket: two\nOther bucket: 5":                     "4 two 5",
		"It takes 4 moves. Bucket one has 1 litres, and the other has 3.": "4 one 3",
		"Impossible!": "impossible", "-1": "impossible", "None": "impossible", "The goal 1 cannot be reached with 3 and 5": "impossible",
	} {
		for _, before := range []string{"", prompts} {
			if a, err := readAnswer(before+text+"\n", p, calculate(p)); err != nil || a.String() != want {
				t.Errorf("%q is read as %v (%v), want %s", before+text, a, err, want)
			}
		}
	}
	if a, err := readAnswer(prompts, p, calculate(p)); err == nil {
		t.Errorf("prompts alone are read as %v", a)
	}
}
