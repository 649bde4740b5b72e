package session

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	repeated      = 128                    // at most this many questions are asked again
	repeatedTime  = 100 * time.Millisecond // and only those that were answered this fast
	repeatedBytes = 4096
	strayTime     = 20 * time.Millisecond
)

// A repeatSample keeps an evenly spread sample of the questions, with their answers.
type repeatSample struct {
	pairs  [][2]string
	seen   int
	halved int // times that the sample has been thinned out
}

func (r *repeatSample) consider(question, answer string, took time.Duration) {
	if took > repeatedTime && len(r.pairs) > 0 || took > slowTime || len(answer) > repeatedBytes {
		return
	}
	r.seen++
	if (r.seen-1)%(1<<r.halved) != 0 {
		return
	}
	r.pairs = append(r.pairs, [2]string{question, answer})
	if len(r.pairs) == repeated {
		for i := range repeated / 2 {
			r.pairs[i] = r.pairs[2*i]
		}
		r.pairs, r.halved = r.pairs[:repeated/2], r.halved+1
	}
}

// askAgain repeats the sample backwards, and notes the first answer that differs.
func (c *connection) askAgain(ctx context.Context) error {
	// A stray line after the last answer must not pass for the first repeated one.
	time.Sleep(strayTime)
	for _, pair := range slices.Backward(c.repeats.pairs) {
		question, before := pair[0], pair[1]
		now, err := c.exchange(ctx, question, ShortAnswer)
		if err != nil {
			return fmt.Errorf("when a question was repeated to see that the answer stays the same: %w", err)
		}
		if !slices.EqualFunc(strings.Fields(now), strings.Fields(before), strings.EqualFold) {
			c.usage.NotRepeatable = fmt.Sprintf(
				"to %.80q it answered %.40q and later %.40q; keep no state between questions, "+
					"and seed random choices from the seed and the question alone",
				question, before, now)
			break
		}
	}
	return nil
}
