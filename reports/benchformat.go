package reports

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

// WriteBench writes a line for each timing sample in Go's benchmark format, which
// benchstat reads. Where several seeds were tried, the total is the mean of theirs.
func WriteBench(w io.Writer, doc *results.Document) error {
	var config []benchfmt.Config
	if m := doc.Machine; m != nil {
		for _, pair := range [][2]string{{"goos", m.OS}, {"goarch", m.Arch}, {"pkg", "puzzlelab"}, {"cpu", m.CPU}} {
			config = append(config, benchfmt.Config{Key: pair[0], Value: []byte(words.Visible(pair[1])), File: true})
		}
	}
	var b bytes.Buffer
	b.WriteString("Unit total/op assume=exact\nUnit work/op assume=exact\n")
	writer := benchfmt.NewWriter(&b)
	for _, e := range doc.Results {
		for _, s := range e.Samples {
			name := fmt.Sprintf("%s/workload=%s/strategy=%s-%d",
				cases.Title(language.Und, cases.NoLower).String(benchName(e.Puzzle)), benchName(e.Workload),
				benchName(e.Strategy), s.Threads)
			values := []benchfmt.Value{
				{Value: float64(s.Wall), Unit: "ns/op"}, {Value: float64(s.CPU), Unit: "cpu-ns/op"},
				{Value: float64(s.Bytes), Unit: "B/op"},
				{Value: (&view.Result{Entry: e}).SeedsTotal(), Unit: "total/op"},
			}
			if e.Kind.IsProgram() {
				values = slices.Delete(values, 2, 3) // another process's allocation is not measured
			}
			if e.Work > 0 {
				values = append(values, benchfmt.Value{Value: float64(e.Work), Unit: "work/op"})
			}
			result := benchfmt.Result{Config: config, Name: benchfmt.Name(name), Iters: 1, Values: values}
			if err := writer.Write(&result); err != nil {
				return err
			}
		}
	}
	_, err := w.Write(b.Bytes())
	return err
}

// benchName replaces what would end a benchmark's name or start another part of it.
func benchName(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '/' {
			return '_'
		}
		return r
	}, words.Visible(text))
}
