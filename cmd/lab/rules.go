package lab

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/cmd/lab/internal/coach"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// ruleFlags choose the game, on every Numberley command.
type ruleFlags struct {
	preset, digits, guesses, first string
	length, maxTurns               int
	repeats, leadingZero           bool
}

func (f *ruleFlags) add(cmd *cobra.Command) {
	f.addKinds(cmd)
	addCount(cmd, &f.length, "length", numberley.MaxLength, "digits in a code (default the game's)")
	cmd.Flags().StringVar(&f.digits, "digits", "", "the `range` of digits within 0-f, such as 1-8 (default the game's)")
	cmd.Flags().StringVar(&f.first, "first", "", "open with this `code`")
}

// addKinds adds the flags that say which kinds of code there are, whatever their size.
func (f *ruleFlags) addKinds(cmd *cobra.Command) {
	presets := lists.Map(numberley.Presets(), func(p numberley.Preset) string { return p.Name })
	addChoice(cmd, &f.preset, "rules", "the game", presets...)
	cmd.Flags().BoolVar(&f.repeats, "repeats", false, "a digit may occur more than once")
	cmd.Flags().BoolVar(&f.leadingZero, "leading-zero", false, "a secret may start with 0")
	addChoice(cmd, &f.guesses, "guesses", "what may be guessed", numberley.PolicyNames()...)
}

// kinds applies those flags to the preset.
func (f *ruleFlags) kinds(cmd *cobra.Command) (w bench.Numberley) {
	for _, preset := range numberley.Presets() {
		if preset.Name == f.preset {
			w = bench.Numberley{Rules: preset.Rules, Notation: preset.Notation, MaxTurns: f.maxTurns}
		}
	}
	if cmd.Flags().Changed("repeats") {
		w.Rules.Repeats = f.repeats
	}
	if cmd.Flags().Changed("leading-zero") {
		w.Rules.LeadingZero = f.leadingZero
	}
	w.Rules.Guesses, _ = numberley.ParsePolicy(f.guesses) // the flag has checked it
	return w
}

// addMaxTurns is for the commands that referee a guesser.
func (f *ruleFlags) addMaxTurns(cmd *cobra.Command) {
	f.maxTurns = bench.DefaultMaxTurns
	addCount(cmd, &f.maxTurns, "max-turns", bench.MostTurns, "a longer game counts as endless")
}

// resolve applies the flags to the preset. The game may be too large to play out.
func (f *ruleFlags) resolve(cmd *cobra.Command) (w bench.Numberley, err error) {
	w = f.kinds(cmd)
	r, changed := &w.Rules, cmd.Flags().Changed
	if changed("length") {
		r.Length = f.length
	}
	if changed("digits") {
		r.Low, r.High, err = numberley.ParseDigits(f.digits)
		if err != nil {
			return w, err
		}
	}
	if err := r.Validate(); err != nil || !changed("first") {
		return w, err
	}
	w.First, err = r.ParseGuess(f.first, nil)
	if err != nil {
		return w, fmt.Errorf("--first %w", coach.WithRuleHint(err, f.first, *r))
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
