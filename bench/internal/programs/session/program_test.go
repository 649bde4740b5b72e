package session

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/outside"
)

func TestWhatIsLearnedBelongsToTheOpenedProgram(t *testing.T) {
	spec := outside.Spec{Name: "p"}
	trials := 0
	learn := func(p *Program) {
		player := NewPlayer(p, func(context.Context) Dialogue { trials++; return WithIntro("found") })
		if err := player.learn(t.Context()); err != nil || *player.Dialogue.Intro != "found" {
			t.Fatal(player.Dialogue, err)
		}
	}
	p := Open(spec)
	fresh := p.With(outside.Settings{Fresh: true})
	learn(fresh)
	learn(p)
	if _, isKnown := p.KnownDialogue(); !isKnown || trials != 1 || p.Fresh || p.Hints.Intro != nil {
		t.Errorf("after %d trials the program is %+v", trials, p)
	}
	if _, isKnown := Open(spec).KnownDialogue(); isKnown {
		t.Error("another that is opened from the spec knows it too")
	}
}

func TestAdviceMakesAFailureNeedReview(t *testing.T) {
	var b Base
	b.Dialogue.Advice = Advice{Finding: "It is odd.", Remedy: "Try this.", Cause: outside.ErrWantsFunction}
	if err := b.Advised(nil); err != nil || b.Review() != nil {
		t.Errorf("without a failure: %v, %q", err, b.Review())
	}
	err := b.Advised(ErrEnded)
	if err.Error() != "it ended\nIt is odd. Try this." || !errors.Is(err, outside.ErrWantsFunction) || fmt.Sprint(b.Review()) != "[it is odd]" {
		t.Errorf("%q, %q", err, b.Review())
	}
}
