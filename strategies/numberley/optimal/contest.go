package optimal

import "sync"

// Below this many candidates a node is not worth sharing between threads.
const sharedCandidates = 100

// A contest finds the best of a node's options. Idle threads join in.
type contest struct {
	node    *node
	frame   *frame
	helpers sync.WaitGroup

	mu         sync.Mutex
	next, best int
}

// compare returns the least total among a frame's options, or the limit if none
// is below it.
func (w *worker) compare(n *node, f *frame, limit int) int {
	c := &contest{node: n, frame: f, best: limit}
	if w.compete(c, len(n.candidates) >= sharedCandidates) {
		// This thread's core is free while it waits.
		w.spare <- struct{}{}
		c.helpers.Wait()
		<-w.spare
	}
	return c.best
}

// compete tries options until none can win, and reports whether it took on help.
// The first option is always tried alone: its total prunes most of the others.
func (w *worker) compete(c *contest, recruit bool) (helped bool) {
	for w.ctx.Err() == nil {
		o, limit, ok := c.take()
		if !ok {
			break
		}
		guess := c.frame.guess(o)
		if !c.frame.group.Keeps(guess) {
			continue
		}
		if total := w.try(c.node, &c.frame.candidates, guess, limit); total < limit {
			c.mu.Lock()
			c.best = min(c.best, total)
			c.mu.Unlock()
		}
		if recruit && w.recruit(c) {
			helped = true
		}
	}
	return helped
}

// take hands out the next option that can still win, and the total to beat.
func (c *contest) take() (o option, limit int, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.next == len(c.frame.options) || c.best <= c.node.bound.total() {
		return 0, 0, false
	}
	o = c.frame.options[c.next]
	c.next++
	return o, c.best, o.total() < c.best
}

// recruit sets every idle thread to work on a contest.
func (w *worker) recruit(c *contest) (joined bool) {
	for ctx := w.ctx; ; joined = true {
		select {
		case <-w.spare:
			c.helpers.Go(func() {
				helper := w.hire(ctx)
				helper.compete(c, false)
				w.workers.Put(helper)
				w.spare <- struct{}{}
			})
		default:
			return joined
		}
	}
}
