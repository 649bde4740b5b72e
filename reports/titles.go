package reports

import (
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// title says what a section's workloads are.
func (s *section) title() string {
	first, last := s.steps[0][0], s.steps[len(s.steps)-1][0]
	p := first.Params
	disks := words.Count(last.Params.Disks, "disk")
	if s.series != "" {
		disks = fmt.Sprintf("%d to %s", p.Disks, disks)
	}
	switch {
	case s.puzzle == results.Numberley:
		return gameName(first) + ": " + describeRules(p) + "; " + words.Count(first.Instances, "secret")
	case p.Pairs:
		return "Hanoi: every position to every position, " + disks
	case s.puzzle == results.Hanoi:
		return fmt.Sprintf("Hanoi: %s on %d pegs", disks, p.Pegs)
	case p.MaxSize > 0:
		return fmt.Sprintf("Buckets: every size and goal up to %d, both starts", p.MaxSize)
	case p.Growth > 0:
		return "Buckets: the growth series of consecutive Fibonacci sizes"
	}
	return "Buckets: " + words.Count(first.Instances, "case") + " from a file, with the hash " + p.Cases
}

func gameName(r *result) string {
	switch preset, _, _ := strings.Cut(r.Workload, ","); preset {
	case "bulls-and-cows":
		return "Bulls and cows"
	case "mastermind":
		return "Mastermind"
	}
	return "Numberley"
}

func describeRules(p results.Params) string {
	parts := []string{fmt.Sprintf("length %d", p.Rules.Length), "digits " + p.Rules.Digits}
	add := func(when bool, format string, args ...any) {
		if when {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	hasZero := strings.HasPrefix(p.Rules.Digits, "0")
	add(p.Rules.Repeats, "repeats")
	add(!p.Rules.Repeats, "no repeats")
	add(hasZero && p.Rules.LeadingZero, "0 may lead")
	add(hasZero && !p.Rules.LeadingZero, "no leading 0")
	add(true, "%s guesses", p.Guesses)
	add(p.First != "", "opening %s", p.First)
	add(p.MaxGuesses > 0, "at most %d guesses", p.MaxGuesses)
	add(p.MaxTurns > 0, "up to %d turns", p.MaxTurns)
	return strings.Join(parts, ", ")
}

// unit returns what a puzzle's totals count.
func (s *section) unit() string {
	switch s.puzzle {
	case results.Numberley:
		return "guesses"
	case results.Hanoi:
		return "moves"
	}
	return "actions"
}

// sizeName returns what a series grows in.
func (s *section) sizeName() string {
	if s.puzzle == results.Hanoi {
		return "disks"
	}
	return "smaller bucket"
}

// sizeOf returns the size of a workload of a series, exactly.
func sizeOf(r *result) string { return fmt.Sprint(max(int64(r.Params.Disks), r.Params.Size)) }

func describeMachine(m *results.Machine) string {
	if m == nil {
		return "not recorded"
	}
	return strings.TrimPrefix(fmt.Sprintf("%s, %s, %s/%s, %s, %s kernel", m.CPU, words.Count(m.Cores, "core"), m.OS, m.Arch, m.Go, m.Kernel), ", ")
}
