package session

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/internal/printed"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Subject is what a player and a function have in common: the lab must find out how to talk to them, and may
// be unsure of what they say.
type Subject struct {
	outside.Source // its Dialogue is the one in use, once it has started

	origin       *outside.Source // which remembers the dialogue for later evaluations
	findDialogue func(context.Context) outside.Dialogue
	finding      atomic.Int64 // the time that went on that

	notes   sync.Mutex
	doubts  map[string]printed.Doubt // one for each reason
	checked []string

	endings map[string]int // how often it was seen to crash in each way after a right answer, or under "" not to
}

// learn finds the dialogue by trials, unless an earlier evaluation has.
func (s *Subject) learn(ctx context.Context) error {
	if s.Found != nil {
		s.Dialogue = *s.Found
		return nil
	}
	if s.Waiting != nil {
		slow := time.AfterFunc(slowTime, func() { s.Waiting("finding out how to talk to " + s.Name + ", by trial games") })
		defer slow.Stop()
	}
	began := time.Now()
	s.Dialogue = s.findDialogue(ctx)
	s.finding.Store(int64(time.Since(began)))
	if ctx.Err() == nil {
		s.origin.Found = new(s.Dialogue)
	}
	return ctx.Err()
}

// Doubt records reasons for review. Of the lines for one reason it keeps the shortest, whatever the order of
// the games.
func (s *Subject) Doubt(doubts ...printed.Doubt) {
	s.notes.Lock()
	defer s.notes.Unlock()
	for _, d := range doubts {
		if s.doubts == nil {
			s.doubts = map[string]printed.Doubt{}
		}
		old, known := s.doubts[d.Why]
		if !known || len(d.Line) < len(old.Line) || len(d.Line) == len(old.Line) && d.Line < old.Line {
			s.doubts[d.Why] = d
		}
	}
}

func (s *Subject) noteEnding(crash string) {
	s.notes.Lock()
	defer s.notes.Unlock()
	if s.endings == nil {
		s.endings = map[string]int{}
	}
	s.endings[crash]++
}

// lateCrashes returns the ways in which it has crashed. It says so if no game of several has ended well, so that a rare
// crash cannot hide one in every game.
func (s *Subject) lateCrashes() (crashes []string) {
	for crash, games := range s.endings {
		if crash != "" {
			crashes = append(crashes, crash)
		}
		if crash != "" && games > 1 && s.endings[""] == 0 {
			crashes = lists.AppendNew(crashes, "every game")
		}
	}
	slices.Sort(crashes)
	return crashes
}

// Advised adds the dialogue's advice to a failure, which then needs review.
func (s *Subject) Advised(failure error) error {
	if failure == nil || s.Dialogue.Advice == "" || errors.Is(failure, harness.ErrNotStarted) {
		return failure
	}
	first, _, _ := strings.Cut(s.Dialogue.Advice, ". ")
	s.Doubt(printed.Doubt{Why: strings.ToLower(first[:1]) + strings.TrimSuffix(first[1:], ".")})
	return fmt.Errorf("%w\n%s", failure, s.Dialogue.Advice)
}

// Check records the parts of one answer that were checked. The entry gets those that all answers had.
func (s *Subject) Check(parts ...string) {
	s.notes.Lock()
	defer s.notes.Unlock()
	if s.checked == nil {
		s.checked = slices.Clone(parts)
	}
	s.checked = slices.DeleteFunc(s.checked, func(part string) bool { return !slices.Contains(parts, part) })
}

// Review returns the reasons that have been recorded.
func (s *Subject) Review() (reasons []string) {
	s.notes.Lock()
	defer s.notes.Unlock()
	for _, why := range slices.Sorted(maps.Keys(s.doubts)) {
		reasons = append(reasons, s.doubts[why].String())
	}
	return reasons
}

// report puts what has been recorded into the usage. Outside a run there is no entry, so it tells the user.
func (s *Subject) report(usage *harness.Usage) {
	review := s.Review()
	if review != nil && s.Workloads == 0 && s.Note != nil {
		s.Note(s.Name + " needs review, as " + strings.Join(review, "; and as "))
	}
	s.notes.Lock()
	defer s.notes.Unlock()
	usage.Review, usage.Checked = strings.Join(review, "\n"), strings.Join(s.checked, "\n")
	usage.LateCrashes = strings.Join(s.lateCrashes(), "\n")
	usage.Dialogue = words.Shell(s.Dialogue.Flags()...)
}
