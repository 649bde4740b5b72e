package optimal

import "sync"

// Below this many candidates a node is not worth sharing between threads.
const sharedCandidates = 100

// A sharedNode is a node whose options several threads may try at once.
type sharedNode struct {
	node    *node
	frame   *frame
	helpers sync.WaitGroup

	mu         sync.Mutex
	next, best int
}

// bestOption returns the least total among a frame's options, or the limit if none
// is below it.
func (w *worker) bestOption(n *node, f *frame, limit int) int {
	shared := &sharedNode{node: n, frame: f, best: limit}
	helped := w.tryGuesses(shared, n.size >= sharedCandidates)
	if helped {
		// This thread's core is free while it waits.
		w.spare <- struct{}{}
		shared.helpers.Wait()
		<-w.spare
	}
	return shared.best
}

// tryGuesses tries options until none can win, and reports whether it took on help.
// The first option is always tried alone: its total prunes most of the others.
func (w *worker) tryGuesses(shared *sharedNode, share bool) (helped bool) {
	for w.ctx.Err() == nil {
		o, limit, ok := shared.take()
		if !ok {
			break
		}
		guess := shared.frame.guess(o)
		group := shared.frame.group
		mayBeRedundant := o&otherBit == 0 || group.Shuffles() > 1 // the other guesses come filtered by their digits
		if mayBeRedundant && !group.Keeps(guess) {
			continue
		}
		if total := w.try(shared.node, shared.frame, guess, limit); total < limit {
			shared.mu.Lock()
			shared.best = min(shared.best, total)
			shared.mu.Unlock()
		}
		if share {
			helped = w.startHelpers(shared) || helped
		}
	}
	return helped
}

// take hands out the next option that can still win, and the total to beat.
func (shared *sharedNode) take() (o option, limit int, ok bool) {
	shared.mu.Lock()
	defer shared.mu.Unlock()
	if shared.next == len(shared.frame.options) || shared.best <= shared.node.bound.total() {
		return 0, 0, false
	}
	o = shared.frame.options[shared.next]
	shared.next++
	return o, shared.best, o.total() < shared.best
}

// startHelpers sets every idle thread to work on a sharedNode.
func (w *worker) startHelpers(shared *sharedNode) (joined bool) {
	for ctx := w.ctx; ; joined = true {
		select {
		case <-w.spare:
			shared.helpers.Go(func() {
				helper := w.takeWorker(ctx)
				helper.tryGuesses(shared, false)
				w.workers.Put(helper)
				w.spare <- struct{}{}
			})
		default:
			return joined
		}
	}
}
