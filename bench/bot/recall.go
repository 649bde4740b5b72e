package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	recalled      = 128                    // at most this many questions are asked again
	recalledTime  = 100 * time.Millisecond // and only those that were answered this fast
	recalledBytes = 4096
	strayTime     = 20 * time.Millisecond
)

// A recall keeps an evenly spread sample of the questions, with their answers.
type recall struct {
	pairs  [][2]string
	seen   int
	halved int // times that the sample has been thinned out
}

func (r *recall) consider(question, answer string, took time.Duration) {
	if took > recalledTime && len(r.pairs) > 0 || took > slowTime || len(answer) > recalledBytes {
		return
	}
	if r.seen++; (r.seen-1)%(1<<r.halved) != 0 {
		return
	}
	if r.pairs = append(r.pairs, [2]string{question, answer}); len(r.pairs) == recalled {
		for i := range recalled / 2 {
			r.pairs[i] = r.pairs[2*i]
		}
		r.pairs, r.halved = r.pairs[:recalled/2], r.halved+1
	}
}

// askAgain repeats the sample backwards, and notes the first answer that differs.
func (p *process) askAgain(ctx context.Context) error {
	// A stray line after the last answer must not pass for the first repeated one.
	time.Sleep(strayTime)
	for _, pair := range slices.Backward(p.recall.pairs) {
		question, before := pair[0], pair[1]
		now, err := p.exchange(ctx, question, shortAnswer)
		if err != nil {
			return fmt.Errorf("when a question was repeated to see that the answer stays the same: %w", err)
		}
		if !slices.EqualFunc(strings.Fields(now), strings.Fields(before), strings.EqualFold) {
			p.usage.NotRepeatable = fmt.Sprintf("to %.80q it answered %.40q and later %.40q; keep no state between questions, and seed random choices from the seed and the question alone",
				question, before, now)
			break
		}
	}
	return nil
}
