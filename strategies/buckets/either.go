package buckets

import "context"

// fromBetterStart solves a problem from each bucket, and returns the start that takes fewer actions, with its
// answer. On a tie that is bucket one. A solution that starts again from the other bucket is never the shortest.
func fromBetterStart(ctx context.Context, s Solver, p Problem) (Bucket, Answer, error) {
	var answers [2]Answer
	for _, start := range []Bucket{One, Two} {
		p.Start = start
		answer, err := s.Solve(ctx, p)
		if err != nil {
			return One, Answer{}, err
		}
		answers[start] = answer
	}
	if answers[Two].Actions.Less(answers[One].Actions) {
		return Two, answers[Two], nil
	}
	return One, answers[One], nil
}

// Started returns the problem with a bucket to start from: its own, or the better one for [Either].
func (p Problem) Started() Problem {
	if p.Start == Either {
		p.Start, _, _ = fromBetterStart(context.Background(), new(numberTheory), p) // which never fails
	}
	return p
}
