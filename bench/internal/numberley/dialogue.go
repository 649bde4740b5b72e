package numberley

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/process"
	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
)

// This file finds out how a player wants to be talked to.

// findDialogue completes what the user has said of the dialogue, by trying the common ones.
func (p *player) findDialogue(ctx context.Context) (outside.Dialogue, string) {
	d, opening, opened := p.findOpening(ctx, p.Dialogue)
	// A number in a banner looks like a guess, but the player may be waiting to begin.
	if opened && d.Intro == nil && asksForEnter().MatchString(opening) {
		entered := p.Dialogue
		entered.Intro = new("")
		if d, opening, opened := p.findOpening(ctx, entered); opened {
			if best, advice := p.findReplies(ctx, d, opening, opened); advice == "" {
				return best, ""
			}
		}
	}
	return p.findReplies(ctx, d, opening, opened)
}

var asksForEnter = lazy.Regexp(`(?i)\b(press|hit)\W+(the\W+)?(enter|return|any key).*\s*$`)

// findReplies completes a dialogue in which the player has printed its opening, or has failed to.
func (p *player) findReplies(ctx context.Context, d outside.Dialogue, opening string, opened bool) (best outside.Dialogue, advice string) {
	rules := p.workload.Rules
	dialogues := []outside.Dialogue{d}
	if wording, err := newWording(d, rules); err == nil && opened {
		dialogues = variants(dialogues, func(d *outside.Dialogue) *string { return &d.GuessPattern }, wording.patternsFor(opening))
		if rules.Low == 1 && rules.High <= 10 {
			dialogues = variants(dialogues, func(d *outside.Dialogue) *string { return &d.Symbols }, []string{"", "0123456789"[:rules.High]})
		}
	}
	dialogues = variants(dialogues, func(d *outside.Dialogue) *string { return &d.Reply }, commonReplies())
	if !opened {
		return dialogues[0], "No guess was found in what it prints first. If it asks for something before it guesses, give the answer with --intro; " +
			"if it writes its codes in another way, say how with --symbols or --guess-pattern; and check the rules, such as --length."
	}
	if len(dialogues) == 1 {
		return d, ""
	}
	secrets := rules.Secrets()
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(secrets), func(i, j int) { secrets[i], secrets[j] = secrets[j], secrets[i] })
	best, won := p.Choose(ctx, dialogues, func(setup process.Setup, game int) error {
		wording, err := newWording(setup.Dialogue, rules)
		if err == nil {
			_, err = p.playWith(ctx, setup, wording, secrets[game%len(secrets)])
		}
		return err
	})
	if !won && p.Dialogue.Reply == "" {
		return best, fmt.Sprintf("It won no trial game in any of the common dialogues, and the likeliest is --reply '%s'. If it wants its replies in another form, give that. "+
			"If the wrong number is taken for its guess, say where the guess stands, as in --guess-pattern 'Is it ({code})'. Also check the rules, such as --rules bulls-and-cows.", best.Reply)
	}
	return best, ""
}

// findOpening returns the first dialogue in which the player prints a guess, and what it prints.
func (p *player) findOpening(ctx context.Context, given outside.Dialogue) (d outside.Dialogue, opening string, opened bool) {
	intros := []*string{given.Intro}
	if given.Intro == nil {
		intros = append(intros, new("{length}"), new(""))
	}
	wording, _ := newWording(given, p.workload.Rules) // it has been checked
	for _, intro := range intros {
		for _, typed := range []bool{false, true} {
			d = given
			d.Intro, d.Typed = intro, typed
			var hopeless bool
			_ = p.Play(ctx, process.Setup{Dialogue: d, Values: valuesOf(p.workload.Rules)}, func(g *process.Game) (err error) {
				opening, err = g.Await(func(text string) bool { return len(wording.mentions(text)) > 0 })
				opened, hopeless = err == nil, !errors.Is(err, process.ErrWaiting) && !g.SeemedToWait()
				return process.ErrWaiting // so that it is ended at once
			})
			if opened {
				return p.withTypedInput(ctx, d, wording, opening)
			}
			if hopeless {
				return given, "", false
			}
		}
	}
	return given, "", false
}

// withTypedInput returns the dialogue with its input on the terminal, if the player then
// prints more codes: a C program may have flushed its banner, but not its guess.
func (p *player) withTypedInput(ctx context.Context, d outside.Dialogue, wording *playerWording, opening string) (outside.Dialogue, string, bool) {
	typed := d
	typed.Typed = true
	if !d.Typed {
		_ = p.Play(ctx, process.Setup{Dialogue: typed, Values: valuesOf(p.workload.Rules)}, func(g *process.Game) error {
			text, err := g.Await(func(text string) bool { return len(wording.mentions(text)) > 0 })
			if err == nil && len(wording.mentions(text)) > len(wording.mentions(opening)) {
				d, opening = typed, text
			}
			return process.ErrWaiting
		})
	}
	return d, opening, true
}

// commonReplies lists the ways in which players want their replies, likeliest first.
func commonReplies() []string {
	return []string{
		"{placed} {misplaced}", "{misplaced} {placed}", "{placed},{misplaced}", `{placed}\n{misplaced}`, `{misplaced}\n{placed}`,
		"{common} {placed}", "{common}-{placed}", `{common}\n{placed}`, "{placed} {common}", `{placed}\n{common}`, "{placed}{misplaced}",
		"{placed}A{misplaced}B", "{placed}B{misplaced}C", "{misplaced},{placed}", "{common},{placed}", "{marks:+-}", "{marks:XO}", "{marks:BW}",
		`n\n{placed}\n{misplaced}`, `n\n{placed} {misplaced}`, // it first asks whether it is right
	}
}

// patternsFor returns the guess patterns that are worth trying, given all that a player
// prints before the first reply. If that has several codes, the guess may be any of them.
func (w *playerWording) patternsFor(opening string) []string {
	patterns, found := []string{""}, w.mentions(opening)
	const last = "(?s).*({code})" // later turns may print a count before the guess, even if the first does not
	if len(found) < 2 {
		return append(patterns, last)
	}
	// A banner is printed once, so it is known by the text before the last code in it.
	for _, m := range slices.Backward(found[max(len(found)-4, 0) : len(found)-1]) {
		line := []rune(opening[strings.LastIndex(opening[:m.at], "\n")+1 : m.at])
		if before := string(line[max(len(line)-16, 0):]); strings.TrimSpace(before) != "" {
			patterns = append(patterns, "(?s)^.*"+regexp.MustCompile(`\d+`).ReplaceAllString(regexp.QuoteMeta(before), `\d+`)+"{code}|({code})")
		}
	}
	return append(patterns, last)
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
