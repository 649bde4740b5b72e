package numberley

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/puzzlelab/puzzlelab/bench/internal/programs/numberley/talk"
	"github.com/puzzlelab/puzzlelab/bench/internal/programs/session"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// This file finds out how a player wants to be talked to.

func noGuessAdvice() session.Advice {
	return session.Advice{
		Finding: "It was not seen to print a guess and wait for the reply.",
		Remedy: "If it asks for something before it guesses, give the answer with --intro; if it writes its codes in " +
			"another way, say how with --symbols or --guess-pattern; and check the rules, such as --length.",
	}
}

func noReplyAdvice() session.Advice {
	return session.Advice{
		Finding: "It reads no reply, so it seems to play against itself.",
		Remedy: "If it has a function that makes a guess from the turns so far, run that with --function FILE:NAME; " +
			"if a menu leads to another game, choose it with --intro.",
		Cause: outside.ErrWantsFunction,
	}
}

func noWinAdvice(likeliestReply string) session.Advice {
	return session.Advice{
		Finding: "It won no trial game in any of the common dialogues.",
		Remedy: "The likeliest is --reply '" + likeliestReply +
			"'. If it wants its replies in another form, give that. " +
			"If the wrong number is taken for its guess, say where the guess stands, as in " +
			"--guess-pattern 'Is it ({code})'. Also check the rules, such as --rules bulls-and-cows.",
	}
}

// A candidate is a dialogue, and the place of the guess in what the player prints.
type candidate struct {
	session.Dialogue
	place talk.Place
}

// maxOpenings is the number of openings from which trial games are played.
const maxOpenings = 3

// findDialogue completes what the user has said of the dialogue, by trying the common ones.
func (p *player) findDialogue(ctx context.Context) session.Dialogue {
	best := candidate{Dialogue: p.Dialogue}
	best.Reply = cmp.Or(best.Reply, talk.CommonReplies()[0])
	best.Advice = noGuessAdvice()
	var stalled error
	tried, bestLead := 0, 0
	for o := range p.openings(ctx, &stalled) {
		if !o.waits {
			if tried == 0 && p.wording(o.Dialogue).Codes(o.text) > 1 {
				best.Intro, best.Advice = o.Intro, noReplyAdvice()
			}
			continue
		}
		c, lead := p.findReplies(ctx, o)
		tried++
		if tried == 1 || lead > bestLead {
			best, bestLead = c, lead
		}
		if lead > 0 || tried == maxOpenings {
			break
		}
	}
	if best.Advice == noGuessAdvice() {
		best.Stalled = stalled
	}
	p.place = best.place
	return best.Dialogue
}

// withReplies returns a dialogue with each of the common replies, unless it has one.
func withReplies(d session.Dialogue) []session.Dialogue {
	replies := talk.CommonReplies()
	if d.Reply != "" {
		replies = []string{d.Reply}
	}
	return session.AlsoPaced(lists.Map(replies, func(reply string) session.Dialogue {
		d.Reply = reply
		return d
	}))
}

// candidates returns the ways to go on from an opening, the likeliest first.
func (p *player) candidates(o opening) (all []candidate) {
	rules := p.workload.Rules
	alphabets := []string{o.Symbols}
	if o.Symbols == "" && rules.Low == 1 && rules.High <= 10 {
		alphabets = append(alphabets, "0123456789"[:rules.High]) // it may count its colours from 0
	}
	places := p.wording(o.Dialogue).Places(o.text)
	for _, symbols := range alphabets {
		o.Symbols = symbols
		for _, place := range places {
			for _, d := range withReplies(o.Dialogue) {
				all = append(all, candidate{d, place})
			}
		}
	}
	return all
}

// findReplies completes a dialogue in which the player prints a code and waits. It says how many more trial games
// the player has won in it than lost.
func (p *player) findReplies(ctx context.Context, o opening) (_ candidate, lead int) {
	candidates := p.candidates(o)
	if len(candidates) == 1 && o.GuessPattern != "" {
		return candidates[0], 1
	}
	// A guess that breaks a rule is no sign of a wrong dialogue.
	lenient := &player{Player: p.Player, workload: p.workload, inTrial: true}
	lenient.workload.Rules.Guesses = numberley.Any
	lenient.workload.First = 0
	best, wins, losses := lenient.choose(ctx, candidates, p.workload.Rules)
	if losses > 0 && lenient.rival.Load() != nil { // the guess may be the last of several codes
		for i := range candidates {
			candidates[i].place.Last = true
		}
		if other, otherWins, otherLosses := lenient.choose(ctx, candidates, p.workload.Rules); otherWins > wins {
			best, wins, losses = other, otherWins, otherLosses
		}
	}
	if wins == 0 && p.Hints.Reply == "" {
		best.Advice = noWinAdvice(best.Reply)
	}
	return best, wins - losses
}

// choose returns the candidate that wins most trial games, which have seeded secrets.
func (p *player) choose(
	ctx context.Context, candidates []candidate, rules numberley.Rules,
) (_ candidate, wins, losses int) {
	secrets := rules.Secrets()
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(secrets), func(i, j int) {
		secrets[i], secrets[j] = secrets[j], secrets[i]
	})
	dialogues := lists.Map(candidates, func(c candidate) session.Dialogue { return c.Dialogue })
	best, wins, losses := p.Choose(ctx, dialogues, func(i int, setup session.Setup, game int) error {
		wording, err := talk.NewWording(candidates[i].Hints, candidates[i].place, rules)
		if err != nil {
			return err
		}
		_, err = p.games(ctx, setup, wording, secrets...).Play(ctx, p.Player, game%len(secrets))
		return err
	})
	return candidates[best], wins, losses
}
