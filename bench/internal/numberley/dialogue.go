package numberley

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/internal/numberley/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/session"
	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
)

// This file finds out how a player wants to be talked to.

// findDialogue completes what the user has said of the dialogue, by trying the common ones.
func (p *player) findDialogue(ctx context.Context) outside.Dialogue {
	d, opening := p.findOpening(ctx, p.Dialogue)
	// A number in a banner looks like a guess, but the player may be waiting to begin.
	if d.Intro == nil && asksForEnter().MatchString(opening) {
		entered := p.Dialogue
		entered.Intro = new("")
		entered, opening := p.findOpening(ctx, entered)
		if best := p.findReplies(ctx, entered, opening); best.Advice == "" {
			return best
		}
	}
	return p.findReplies(ctx, d, opening)
}

var asksForEnter = lazy.Regexp(`(?i)\b(press|hit)\W+(the\W+)?(enter|return|any key).*\s*$`)

const (
	noGuessAdvice = "No guess was found in what it prints first. If it asks for something before it guesses, " +
		"give the answer with --intro; if it writes its codes in another way, say how with --symbols or " +
		"--guess-pattern; and check the rules, such as --length."
	noWinAdvice = "It won no trial game in any of the common dialogues, and the likeliest is --reply '%s'. " +
		"If it wants its replies in another form, give that. If the wrong number is taken for its guess, say where " +
		"the guess stands, as in --guess-pattern 'Is it ({code})'. Also check the rules, such as --rules " +
		"bulls-and-cows."
)

// findReplies completes a dialogue in which the player prints an opening, which is "" if it has no guess.
func (p *player) findReplies(ctx context.Context, d outside.Dialogue, opening string) outside.Dialogue {
	if opening == "" {
		d.Reply, d.Advice = cmp.Or(d.Reply, talk.CommonReplies()[0]), noGuessAdvice
		return d
	}
	rules, dialogues := p.workload.Rules, []outside.Dialogue{d}
	patterns := p.wording(d).PatternsFor(opening)
	dialogues = variants(dialogues, func(d *outside.Dialogue) *string { return &d.GuessPattern }, patterns)
	if rules.Low == 1 && rules.High <= 10 {
		fromZero := "0123456789"[:rules.High]
		dialogues = variants(dialogues, func(d *outside.Dialogue) *string { return &d.Symbols }, []string{"", fromZero})
	}
	dialogues = variants(dialogues, func(d *outside.Dialogue) *string { return &d.Reply }, talk.CommonReplies())
	if len(dialogues) == 1 {
		return d
	}
	secrets := rules.Secrets()
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(secrets), func(i, j int) { secrets[i], secrets[j] = secrets[j], secrets[i] })
	best, won := p.Choose(ctx, dialogues, func(setup session.Setup, game int) error {
		wording, err := talk.NewWording(setup.Dialogue, rules)
		if err == nil {
			_, err = p.games(ctx, setup, wording, secrets...).Play(ctx, p.Player, game%len(secrets))
		}
		return err
	})
	if !won && p.Dialogue.Reply == "" {
		best.Advice = fmt.Sprintf(noWinAdvice, best.Reply)
	}
	return best
}

// findOpening returns the first dialogue in which the player prints a guess, and what it prints. If there is
// none, it returns the given one and "".
func (p *player) findOpening(ctx context.Context, given outside.Dialogue) (outside.Dialogue, string) {
	intros, wording := []*string{given.Intro}, p.wording(given)
	if given.Intro == nil {
		intros = append(intros, new("{length}"), new(""))
	}
	// try returns what the player prints first, or "" if that has no code. It is hopeless if the player
	// does not even wait for input. The long time for an opening is spent in vain only once.
	try := func(d outside.Dialogue) (opening string, hopeless bool) {
		setup := session.Setup{Dialogue: d, Values: talk.Values(p.workload.Rules), Opening: given.Stalled == nil}
		err := p.Play(ctx, setup, func(s *session.Session) error {
			text, err := s.Await(ctx, func(text string) bool { return wording.Codes(text) > 0 })
			if err == nil {
				opening = text
			}
			hopeless = err != nil && !errors.Is(err, session.ErrWaiting) && !s.SeemedToWait()
			return cmp.Or(err, session.ErrWaiting) // so that it is ended at once
		})
		if session.Overran(err) && p.Timeout == 0 && given.Stalled == nil {
			given.Stalled = fmt.Errorf("at the opening: %w", err)
		}
		return opening, hopeless
	}
	for _, intro := range intros {
		piped := given
		piped.Intro, piped.Stalled = intro, nil
		opening, hopeless := try(piped)
		if hopeless {
			break
		}
		// A C program may have flushed nothing, or only its banner, unless its input is on the terminal.
		typed := piped
		typed.Typed = true
		typedOpening, hopeless := try(typed)
		switch {
		case wording.Codes(typedOpening) > wording.Codes(opening):
			return typed, typedOpening
		case opening != "":
			return piped, opening
		case hopeless:
			return given, ""
		}
	}
	return given, ""
}

// variants returns some dialogues, each with every one of the values for a field, unless
// the field is set already.
func variants(dialogues []outside.Dialogue, field func(*outside.Dialogue) *string, values []string) []outside.Dialogue {
	if *field(&dialogues[0]) != "" {
		return dialogues
	}
	return slices.Concat(lists.Map(values, func(value string) []outside.Dialogue {
		return lists.Map(dialogues, func(d outside.Dialogue) outside.Dialogue {
			*field(&d) = value
			return d
		})
	})...)
}
