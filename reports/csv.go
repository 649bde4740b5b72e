package reports

import (
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// WriteCSV writes a row for each entry. Times are medians, in nanoseconds.
func WriteCSV(w io.Writer, doc *results.Document) error {
	columns := strings.Fields("puzzle workload strategy kind status instances solved total worst mean sd optimum excess opening seed work wall_ns cpu_ns bytes threads digest histogram message")
	rows := [][]string{columns}
	for _, s := range merge([]Source{{Document: doc}}) {
		for _, step := range s.steps {
			for _, r := range ranked(step) {
				cells := r.csvCells()
				row := make([]string, len(columns))
				for i, column := range columns {
					row[i] = cells[column]
				}
				rows = append(rows, row)
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (r *result) csvCells() map[string]string {
	cells := map[string]string{
		"puzzle": r.Puzzle, "workload": csvText(r.Workload), "strategy": csvText(r.name), "kind": string(r.Kind),
		"status": string(r.Status), "instances": fmt.Sprint(r.Instances), "optimum": optional(r.Optimum), "message": csvText(r.Reason),
	}
	if r.Failure != nil {
		cells["message"] = csvText(r.Failure.Instance + ": " + r.Failure.Message)
	}
	if !r.ok() {
		return cells
	}
	mean, deviation := r.meanAndSpread()
	var bins []string
	for _, bin := range r.Histogram {
		bins = append(bins, fmt.Sprintf("%v=%d", bin.Value, bin.Count))
	}
	maps.Copy(cells, map[string]string{
		"solved": fmt.Sprint(r.Solved), "total": r.Total.String(), "worst": r.Worst.String(), "excess": optional(r.excess()),
		"mean": fmt.Sprintf("%.6f", mean), "sd": fmt.Sprintf("%.6f", deviation), "opening": csvText(r.Opening),
		"digest": csvText(r.Digest), "histogram": strings.Join(bins, " "),
	})
	if r.Work > 0 {
		cells["work"] = fmt.Sprint(r.Work)
	}
	if len(r.Seeds) > 0 {
		cells["seed"] = fmt.Sprint(r.Seeds[0].Seed)
	}
	if r.timed() {
		_, cpu, _ := r.quantiles(func(s results.Sample) float64 { return float64(s.CPU) })
		_, bytes, _ := r.quantiles(func(s results.Sample) float64 { return float64(s.Bytes) })
		cells["wall_ns"], cells["cpu_ns"] = fmt.Sprintf("%.0f", r.medianTime()), fmt.Sprintf("%.0f", cpu)
		cells["bytes"], cells["threads"] = fmt.Sprintf("%.0f", bytes), fmt.Sprint(r.threads())
	}
	return cells
}

// writeGames writes a row for each guesser and secret, where the tree is whole.
func writeGames(w io.Writer, sections []*section) error {
	rows := [][]string{{"workload", "strategy", "secret", "guesses"}}
	for _, s := range sections {
		for _, r := range s.all() {
			guesses, workload, name := r.guessesBySecret(), csvText(r.Workload), csvText(r.name)
			for _, secret := range slices.Sorted(maps.Keys(guesses)) {
				rows = append(rows, []string{workload, name, secret, strconv.Itoa(guesses[secret])})
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// csvText keeps a spreadsheet from taking users' text for a formula.
func csvText(text string) string {
	text = words.Visible(text)
	if trimmed := strings.TrimSpace(text); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + text
	}
	return text
}

func optional(n *big.Int) string {
	if n == nil {
		return ""
	}
	return n.String()
}
