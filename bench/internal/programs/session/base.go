package session

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/printed"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Base is what a player and a function have in common, in one evaluation: the lab must find out how to talk to them,
// and may be unsure of what they say.
type Base struct {
	*Program
	Dialogue Dialogue // the program's hints at first, and the one in use once it has started

	findDialogue func(context.Context) Dialogue
	finding      atomic.Int64 // the time that went on that

	notes   sync.Mutex
	doubts  map[string]printed.Doubt // one for each reason
	checked []string

	endings map[string]int // how often it was seen to crash in each way after a right answer, or under "" not to
}

// learn finds the dialogue by trials, unless an earlier evaluation has.
func (b *Base) learn(ctx context.Context) error {
	if b.learned.dialogue != nil {
		b.Dialogue = *b.learned.dialogue
		return nil
	}
	if b.Waiting != nil {
		slow := time.AfterFunc(slowTime, func() {
			b.Waiting("finding out how to talk to " + b.Name + ", by trial games")
		})
		defer slow.Stop()
	}
	began := time.Now()
	b.Dialogue = b.findDialogue(ctx)
	b.finding.Store(int64(time.Since(began)))
	if ctx.Err() == nil {
		b.learned.dialogue = new(b.Dialogue)
	}
	return ctx.Err()
}

// Doubt records reasons for review. Of the lines for one reason it keeps the shortest, whatever the order of
// the games.
func (b *Base) Doubt(doubts ...printed.Doubt) {
	b.notes.Lock()
	defer b.notes.Unlock()
	if b.doubts == nil {
		b.doubts = map[string]printed.Doubt{}
	}
	for _, d := range doubts {
		old, known := b.doubts[d.Why]
		if !known || cmp.Or(len(d.Line)-len(old.Line), strings.Compare(d.Line, old.Line)) < 0 {
			b.doubts[d.Why] = d
		}
	}
}

func (b *Base) noteEnding(crash string) {
	b.notes.Lock()
	defer b.notes.Unlock()
	if b.endings == nil {
		b.endings = map[string]int{}
	}
	b.endings[crash]++
}

// lateCrashes returns the ways in which it has crashed. It says so if no game of several has ended well, so that a rare
// crash cannot hide one in every game.
func (b *Base) lateCrashes() (crashes []string) {
	for crash, games := range b.endings {
		if crash != "" {
			crashes = append(crashes, crash)
		}
		if crash != "" && games > 1 && b.endings[""] == 0 {
			crashes = lists.AppendNew(crashes, "every game")
		}
	}
	slices.Sort(crashes)
	return crashes
}

// Advised adds the dialogue's advice to a failure, which then needs review.
func (b *Base) Advised(failure error) error {
	if failure == nil || b.Dialogue.Advice.IsZero() || errors.Is(failure, harness.ErrNotStarted) {
		return failure
	}
	b.Doubt(printed.Doubt{Why: b.Dialogue.Advice.asReason()})
	return b.Dialogue.Advice.addTo(failure)
}

// Check records the parts of one answer that were checked. The entry gets those that all answers had.
func (b *Base) Check(parts ...string) {
	b.notes.Lock()
	defer b.notes.Unlock()
	if b.checked == nil {
		b.checked = slices.Clone(parts)
	}
	b.checked = slices.DeleteFunc(b.checked, func(part string) bool { return !slices.Contains(parts, part) })
}

// Review returns the reasons that have been recorded.
func (b *Base) Review() (reasons []string) {
	b.notes.Lock()
	defer b.notes.Unlock()
	for _, why := range slices.Sorted(maps.Keys(b.doubts)) {
		reasons = append(reasons, b.doubts[why].String())
	}
	return reasons
}

// report puts what has been recorded into the usage. Outside a run there is no entry, so it tells the user.
func (b *Base) report(usage *harness.Usage) {
	review := b.Review()
	if review != nil && b.jobs == 0 && b.Note != nil {
		b.Note(b.Name + " needs review, as " + strings.Join(review, "; and as "))
	}
	b.notes.Lock()
	defer b.notes.Unlock()
	usage.Review = review
	usage.Checked = append([]string(nil), b.checked...)
	usage.LateCrashes = b.lateCrashes()
	usage.Dialogue = words.Shell(b.Dialogue.Flags()...)
}
