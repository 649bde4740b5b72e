package main

import (
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/spf13/cobra"
)

// ruleFlags choose the game, on every Numberley command.
type ruleFlags struct {
	preset, digits, guesses, first string
	length, maxTurns               int
	repeats, leadingZero           bool
}

func ruleFlagNames() []string {
	return []string{"rules", "length", "digits", "repeats", "leading-zero", "guesses", "first", "max-turns"}
}

func (f *ruleFlags) add(cmd *cobra.Command) {
	var presets []string
	for _, preset := range numberley.Presets() {
		presets = append(presets, preset.Name)
	}
	addChoice(cmd, &f.preset, "rules", "the game", presets...)
	addCount(cmd, &f.length, "length", numberley.MaxLength, "digits in a code (default the game's)")
	cmd.Flags().StringVar(&f.digits, "digits", "", "the `range` of digits within 0-f, such as 1-8 (default the game's)")
	cmd.Flags().BoolVar(&f.repeats, "repeats", false, "a digit may occur more than once")
	cmd.Flags().BoolVar(&f.leadingZero, "leading-zero", false, "a secret may start with 0")
	addChoice(cmd, &f.guesses, "guesses", "what may be guessed", numberley.PolicyNames()...)
	cmd.Flags().StringVar(&f.first, "first", "", "open with this `code`")
}

// addMaxTurns is for the commands that referee a guesser.
func (f *ruleFlags) addMaxTurns(cmd *cobra.Command) {
	f.maxTurns = bench.DefaultMaxTurns
	addCount(cmd, &f.maxTurns, "max-turns", 1000, "a longer game counts as endless")
}

// resolve applies the flags to the preset. The game may be too large to play out.
func (f *ruleFlags) resolve(cmd *cobra.Command) (w bench.Numberley, err error) {
	for _, preset := range numberley.Presets() {
		if preset.Name == f.preset {
			w = bench.Numberley{Rules: preset.Rules, Notation: preset.Notation, MaxTurns: f.maxTurns}
		}
	}
	r, changed := &w.Rules, cmd.Flags().Changed
	if changed("length") {
		r.Length = f.length
	}
	if changed("repeats") {
		r.Repeats = f.repeats
	}
	if changed("leading-zero") {
		r.LeadingZero = f.leadingZero
	}
	if changed("digits") {
		if r.Low, r.High, err = numberley.ParseDigits(f.digits); err != nil {
			return w, err
		}
	}
	if r.Guesses, err = numberley.ParsePolicy(f.guesses); err != nil {
		return w, err
	}
	if err := r.Validate(); err != nil || !changed("first") {
		return w, err
	}
	if w.First, err = r.ParseGuess(f.first, nil); err != nil {
		return w, fmt.Errorf("--first %w", withRuleHint(err, f.first, *r))
	}
	return w, nil
}

// workload is resolve for a game that must be small enough to play out.
func (f *ruleFlags) workload(cmd *cobra.Command) (bench.Numberley, error) {
	w, err := f.resolve(cmd)
	if err != nil {
		return w, err
	}
	return w, w.Validate()
}

// withRuleHint adds to an error about a code the flag that would allow the code.
func withRuleHint(err error, text string, r numberley.Rules) error {
	zero, repeats := r, r
	zero.LeadingZero, repeats.Repeats = true, true
	switch code, parseErr := numberley.ParseCode(text); {
	case parseErr != nil || r.CheckSecret(code) == nil:
	case zero.CheckSecret(code) == nil:
		return fmt.Errorf("%w (--leading-zero allows it)", err)
	case repeats.CheckSecret(code) == nil:
		return fmt.Errorf("%w (--repeats allows it)", err)
	case code.Len() != r.Length:
		return fmt.Errorf("%w (--length changes that)", err)
	}
	return err
}

func parseSecret(text string, r numberley.Rules) (numberley.Code, error) {
	secret, err := r.ParseSecret(text)
	if err != nil {
		return 0, fmt.Errorf("the secret %w", withRuleHint(err, text, r))
	}
	return secret, nil
}

func parseGuess(text string, r numberley.Rules, history numberley.History) (numberley.Code, error) {
	guess, err := r.ParseGuess(text, history)
	if err != nil {
		return 0, fmt.Errorf("the guess %w", withRuleHint(err, text, r))
	}
	return guess, nil
}

// takeCode takes a code off the front of some words: one word or, if it was typed
// as 5 0 8 1, a word for each digit.
func takeCode(fields []string, length int) (code string, rest []string) {
	if len(fields) >= length && len(strings.Join(fields[:length], "")) == length {
		return strings.Join(fields[:length], ""), fields[length:]
	}
	return fields[0], fields[1:]
}

func describeGame(r numberley.Rules) string {
	return r.String() + "; " + words.Count(r.Count(), "secret")
}
