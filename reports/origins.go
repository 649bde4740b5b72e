package reports

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// An origin says how one source came about.
type origin struct {
	Summary string
	Command string
}

func (r *report) origins() (origins []origin) {
	machines := map[int]int{}
	for _, s := range r.sections {
		for _, entry := range s.All() {
			machines[entry.Source] = entry.Machine
		}
	}
	for i, source := range r.sources {
		d := source.Document
		summary := fmt.Sprintf("Machine: %s. puzzlelab %s, seed %d.",
			describeMachine(d.Machine), cmp.Or(d.Version, "(version not recorded)"), d.Seed)
		if len(r.sources) > 1 {
			summary = fmt.Sprintf("%s (machine %d). %s", sourceName(r.sources, i), machines[i], summary)
		}
		origins = append(origins, origin{summary, d.Command})
	}
	return origins
}

func describeMachine(m *results.Machine) string {
	if m == nil {
		return "not recorded"
	}
	return strings.TrimPrefix(
		fmt.Sprintf("%s, %s, %s/%s, %s, %s kernel", m.CPU, words.Count(m.Cores, "core"), m.OS, m.Arch, m.Go, m.Kernel),
		", ")
}
