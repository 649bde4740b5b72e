package numberley

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// This file has every way in which a workload is written down: as params, as a label
// and as flags. The first two are part of the file format.

// Params implements harness.Workload.
func (w Workload) Params() results.Params {
	r := w.Rules
	p := results.Params{
		Rules:   results.Rules{Length: r.Length, Digits: r.Digits(), Repeats: r.Repeats, LeadingZero: r.LeadingZero},
		Guesses: r.Guesses.String(), First: w.First.String(), MaxGuesses: w.MaxGuesses,
	}
	if w.MaxTurns != DefaultMaxTurns {
		p.MaxTurns = w.MaxTurns
	}
	return p
}

// settings returns the flags, without dashes, that turn the default into this
// workload. The first is always "rules=" and a preset's name.
func (w Workload) settings() []string {
	r := w.Rules
	r.Guesses = numberley.Legal
	settings := []string{"rules=numberley", "length=" + strconv.Itoa(r.Length), "digits=" + r.Digits()}
	add := func(when bool, setting string) {
		if when {
			settings = append(settings, setting)
		}
	}
	add(r.Repeats, "repeats")
	add(r.LeadingZero, "leading-zero")
	for _, preset := range numberley.Presets() {
		if preset.Rules == r {
			settings = []string{"rules=" + preset.Name}
		}
	}
	add(w.Rules.Guesses != numberley.Legal, "guesses="+w.Rules.Guesses.String())
	add(w.First != 0, "first="+w.First.String())
	add(w.MaxGuesses != 0, "max-guesses="+strconv.Itoa(w.MaxGuesses))
	add(w.Params().MaxTurns != 0, "max-turns="+strconv.Itoa(w.MaxTurns))
	return settings
}

// Label implements harness.Workload.
func (w Workload) Label() string {
	label := strings.TrimPrefix(strings.Join(w.settings(), ","), "rules=")
	if rest, ok := strings.CutPrefix(label, "numberley,length="); ok {
		return "length=" + rest
	}
	return label
}

// workloadOf is the inverse of Params.
func workloadOf(p results.Params) (w Workload, err error) {
	if p.After != "" {
		return w, errors.New("it comes from `optimize` at a position, and only that command poses one")
	}
	w = Workload{MaxGuesses: p.MaxGuesses, MaxTurns: p.MaxTurns}
	w.Rules = numberley.Rules{Length: p.Rules.Length, Repeats: p.Rules.Repeats, LeadingZero: p.Rules.LeadingZero}
	w.Rules.Low, w.Rules.High, err = numberley.ParseDigits(p.Rules.Digits)
	if err == nil {
		w.Rules.Guesses, err = numberley.ParsePolicy(p.Guesses)
	}
	if err == nil && p.First != "" {
		w.First, err = numberley.ParseCode(p.First)
	}
	return w, err
}

// flags returns the flags that make `solve numberley` play by the workload's rules.
func (w Workload) flags() (flags []string) {
	for _, setting := range w.settings() {
		if setting != "rules=numberley" {
			flags = append(flags, "--"+strings.Replace(setting, "max-guesses", "max-turns", 1))
		}
	}
	return flags
}

// RuleFlags returns the flags that give the workload's rules.
func (w Workload) RuleFlags() string {
	return cmp.Or(strings.ReplaceAll(strings.Join(w.flags(), " "), "=", " "), "--rules numberley")
}

// NarrowestRules returns the rules with the fewest secrets that have some codes among them, if those are of one length.
func NarrowestRules(codes ...numberley.Code) numberley.Rules {
	r := numberley.Rules{Low: 15}
	for _, code := range codes {
		var used [16]bool
		for place := range code.Len() {
			digit := code.Digit(place)
			r.Low, r.High = min(r.Low, digit), max(r.High, digit)
			r.Repeats, used[digit] = r.Repeats || used[digit], true
		}
		r.Length = max(r.Length, code.Len())
		r.LeadingZero = r.LeadingZero || code.Digit(0) == 0
	}
	return r
}
