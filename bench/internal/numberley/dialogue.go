package numberley

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/internal/numberley/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/session"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// This file finds out how a player wants to be talked to.

const (
	noGuessAdvice = "It was not seen to print a guess and wait for the reply. If it asks for something before it guesses, " +
		"give the answer with --intro; if it writes its codes in another way, say how with --symbols or " +
		"--guess-pattern; and check the rules, such as --length."
	noReplyAdvice = "It reads no reply, so it seems to play against itself. If it has a function that makes a guess " +
		"from the turns so far, run that with --function FILE:NAME; if a menu leads to another game, choose it with --intro."
	noWinAdvice = "It won no trial game in any of the common dialogues. The likeliest is --reply '%s'. " +
		"If it wants its replies in another form, give that. If the wrong number is taken for its guess, say where " +
		"the guess stands, as in --guess-pattern 'Is it ({code})'. Also check the rules, such as --rules " +
		"bulls-and-cows."
)

// mostOpenings is the number of openings from which trial games are played.
const mostOpenings = 3

// findDialogue completes what the user has said of the dialogue, by trying the common ones.
func (p *player) findDialogue(ctx context.Context) outside.Dialogue {
	best, tried, most := p.Dialogue, 0, 0
	best.Reply, best.Advice = cmp.Or(best.Reply, talk.CommonReplies()[0]), noGuessAdvice
	var stalled error
	for o := range p.openings(ctx, &stalled) {
		if !o.waits {
			if tried == 0 && p.wording(o.Dialogue).Codes(o.text) > 1 {
				best.Intro, best.Advice = o.Intro, noReplyAdvice
			}
			continue
		}
		d, lead := p.findReplies(ctx, o)
		if tried++; tried == 1 || lead > most {
			best, most = d, lead
		}
		if lead > 0 || tried == mostOpenings {
			break
		}
	}
	if tried == 0 && best.Advice == noGuessAdvice {
		best.Stalled = stalled
	}
	return best
}

// withReplies returns a dialogue with each of the common replies, unless it has one.
func withReplies(d outside.Dialogue) []outside.Dialogue {
	return session.AlsoPaced(variants([]outside.Dialogue{d}, func(d *outside.Dialogue) *string { return &d.Reply }, talk.CommonReplies()))
}

// findReplies completes a dialogue in which the player prints a code and waits. It says how many more trial games
// the player has won in it than lost.
func (p *player) findReplies(ctx context.Context, o opening) (_ outside.Dialogue, lead int) {
	rules := p.workload.Rules
	dialogues := lists.Map(p.wording(o.Dialogue).Places(o.text), func(place talk.Place) outside.Dialogue {
		o.Reading = place
		return o.Dialogue
	})
	if rules.Low == 1 && rules.High <= 10 {
		fromZero := "0123456789"[:rules.High]
		dialogues = variants(dialogues, func(d *outside.Dialogue) *string { return &d.Symbols }, []string{"", fromZero})
	}
	dialogues = slices.Concat(lists.Map(dialogues, withReplies)...)
	if len(dialogues) == 1 && o.GuessPattern != "" {
		return dialogues[0], 1
	}
	secrets := rules.Secrets()
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(secrets), func(i, j int) { secrets[i], secrets[j] = secrets[j], secrets[i] })
	// A guess that breaks a rule is no sign of a wrong dialogue.
	lenient := &player{Player: p.Player, workload: p.workload, inTrial: true}
	lenient.workload.Rules.Guesses, lenient.workload.First = numberley.Any, 0
	play := func(setup session.Setup, game int) error {
		wording, err := talk.NewWording(setup.Dialogue, rules)
		if err == nil {
			_, err = lenient.games(ctx, setup, wording, secrets...).Play(ctx, p.Player, game%len(secrets))
		}
		return err
	}
	best, wins, losses := p.Choose(ctx, dialogues, play)
	if losses > 0 && lenient.rival.Load() != nil { // the guess may be the last of several codes
		for i, d := range dialogues {
			dialogues[i].Reading = talk.Place{Lead: d.Reading.(talk.Place).Lead, Last: true}
		}
		if other, otherWins, otherLosses := p.Choose(ctx, dialogues, play); otherWins > wins {
			best, wins, losses = other, otherWins, otherLosses
		}
	}
	if wins == 0 && p.Dialogue.Reply == "" {
		best.Advice = fmt.Sprintf(noWinAdvice, best.Reply)
	}
	return best, wins - losses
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
