package revisions

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports"
)

// total returns the sum over the workloads that were run, or nil if the solver failed.
func (p *Point) total() *big.Int {
	if p.problem() != "" {
		return nil
	}
	sum := new(big.Int)
	for _, e := range p.Results {
		if e.Status == results.OK {
			sum.Add(sum, e.Total)
		}
	}
	return sum
}

// Sheet returns the history as a table.
func (h *History) Sheet() sheet.Sheet {
	s := sheet.Sheet{Columns: sheet.Columns("<commit", "<date", "total", "time", "memory", "<step", "<subject")}
	for _, p := range h.Commits {
		total, time, memory := "skipped", "", ""
		if i := slices.IndexFunc(p.Results, func(e results.Entry) bool { return e.Failure != nil }); i >= 0 {
			total = string(p.Results[i].Status)
		}
		if p.Time != nil {
			total, time = p.total().String(), fmt.Sprintf("%.2f×", p.Time.Ratio)
			s.Title = fmt.Sprintf("The history of %s on %s", p.Results[0].Strategy, p.Results[0].Puzzle)
		}
		if p.Memory != nil {
			memory = words.Bytes(float64(p.Peak))
		}
		s.Add(p.Short(), p.Date[:min(len(p.Date), 10)], total, time, memory, strings.Join(p.Steps, ", "), words.Shorten(p.Subject, 36))
		if problem, _, _ := strings.Cut(p.problem(), "\n"); problem != "" {
			s.Notes = append(s.Notes, p.Short()+": "+strings.TrimSuffix(strings.TrimPrefix(problem, p.Short()+" "), ":"))
		}
	}
	s.Notes = append(s.Notes, fmt.Sprintf("Time is CPU time, start-up included, as a ratio to %s, which was run in turn with each commit.", Commit{Hash: h.Reference}.Short()))
	s.Notes = append(s.Notes, h.Notes...)
	if h.Incomplete {
		s.Notes = append(s.Notes, "Incomplete: run the same command again to resume.")
	}
	return s
}

// Summary returns what the history's page shows.
func (h *History) Summary() reports.Summary {
	s := reports.Summary{Table: h.Sheet(), Trends: h.trends()}
	for _, p := range h.Commits {
		if len(p.Steps) > 0 {
			s.Findings = append(s.Findings, fmt.Sprintf("At %s: %s.", p.Short(), words.List(p.Steps)))
		}
	}
	if s.Findings == nil {
		s.Findings = []string{"No commit that was run makes a clear step in the total, the time or the memory."}
	} else if len(s.Findings) > 5 {
		s.Findings = []string{words.Count(len(s.Findings), "commit") + " make a step, as the table says."}
	}
	return s
}

// trends returns the charts of the total, the time and the memory.
func (h *History) trends() []reports.Trend {
	trend := func(file, title, axis string, steps []string, of func(*Point) (value, low, high float64, ok bool)) reports.Trend {
		t := reports.Trend{File: "history-" + file, Title: title, Axis: axis, FromZero: file != "total"}
		for _, p := range h.Commits {
			point := reports.TrendPoint{Label: p.Hash[:7]}
			point.Value, point.Low, point.High, point.Measured = of(p)
			if i := slices.IndexFunc(p.Steps, func(step string) bool { return slices.Contains(steps, step) }); i >= 0 {
				point.Step = p.Steps[i]
			}
			t.Points = append(t.Points, point)
		}
		return t
	}
	return []reports.Trend{
		trend("total", "Has the solver got worse?", "total guesses or moves", []string{"worse", "better"}, func(p *Point) (value, low, high float64, ok bool) {
			if total := p.total(); total != nil {
				value, _ = total.Float64()
			}
			return value, value, value, p.Time != nil
		}),
		trend("time", "Has the solver got slower?", "CPU time, as a ratio to "+Commit{Hash: h.Reference}.Short(), []string{"slower", "faster"}, func(p *Point) (value, low, high float64, ok bool) {
			if p.Time == nil {
				return 0, 0, 0, false
			}
			return p.Time.Ratio, p.Time.Low, p.Time.High, true
		}),
		trend("memory", "Does the solver take more memory?", "peak memory, in MB", []string{"more memory", "less memory"}, func(p *Point) (value, low, high float64, ok bool) {
			value = float64(p.Peak) / 1e6
			return value, value, value, p.Memory != nil
		}),
	}
}
