package lab

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outdir"
	"github.com/puzzlelab/puzzlelab/reports"
)

// A checkedWriter remembers its first error, so that commands can print freely and
// main can still report a full disk or a closed pipe.
type checkedWriter struct {
	w   io.Writer
	err error

	writing, used atomic.Bool
}

// Write implements io.Writer.
func (c *checkedWriter) Write(p []byte) (n int, err error) {
	if c.err == nil {
		c.used.Store(true)
		c.writing.Store(true)
		defer c.writing.Store(false)
		n, c.err = c.w.Write(p)
	}
	return n, c.err
}

func (l *lab) printf(format string, args ...any) { _, _ = fmt.Fprintf(l.stdout, format, args...) }

func (l *lab) printJSON(v any) error {
	encoder := json.NewEncoder(l.stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// impossible prints that there is no solution, and returns errNegative.
func (l *lab) impossible(format, reason string) error {
	if format != "json" {
		l.printf("impossible: %s\n", reason)
	} else if err := l.printJSON(map[string]any{"possible": false, "reason": reason}); err != nil {
		return err
	}
	return errNegative
}

// outputFlags say how and where a results document is written.
type outputFlags struct {
	format, dir string
	reports.Options

	folder *outdir.Folder // of dir, once it has been claimed
}

func (o *outputFlags) add(cmd *cobra.Command) {
	addChoice(cmd, &o.format, "format", "how to print the results", "table", "markdown", "latex", "csv", "json",
		"bench")
	cmd.Flags().StringVar(&o.dir, "out", "", "write results.json, charts and index.html into this `folder`")
	addChartFlags(cmd, &o.Options)
}

func addChartFlags(cmd *cobra.Command, options *reports.Options) {
	cmd.Flags().BoolVar(&options.PDF, "pdf", false, "with --out, write the charts as PDF too")
	cmd.Flags().BoolVar(&options.Paper, "paper", false,
		"with --out, write the charts as PDF for a column of 85 mm, in grey and without titles")
	cmd.MarkFlagsMutuallyExclusive("pdf", "paper")
}

// prepare finds out before the work starts whether its results can be written.
func (l *lab) prepare(cmd *cobra.Command, o *outputFlags) error {
	if !cmd.Flags().Changed("out") {
		return nil
	}
	o.folder = outdir.ForResults(o.dir)
	return l.claimFolder(cmd.Context(), o.folder, resultsFile)
}

// samples returns how many timing samples the format needs, or else the usual number.
func (o *outputFlags) samples(usual int) int {
	if o.format == "bench" {
		return 6 // the fewest for which benchstat gives an interval
	}
	return usual
}

func (o *outputFlags) needsDetail() bool { return o.dir != "" || o.format == "json" }

// deliver saves and prints a document with its report, and returns errNegative if a strategy failed.
func (l *lab) deliver(ctx context.Context, o *outputFlags, doc *results.Document) error {
	return l.deliverAs(ctx, o, doc, presentation{
		print:         func() error { return l.printDocument(o.format, doc) },
		showsFailures: o.format == "table" || o.format == "markdown",
		draw:          func() error { return l.writeReport(ctx, o, doc) },
		drawn:         ", the charts and " + filepath.Join(o.dir, pageFile),
	})
}

// A presentation says how a command shows its document.
type presentation struct {
	print         func() error
	showsFailures bool         // print gives them in full
	draw          func() error // into the folder of --out
	drawn         string       // what follows the name of the results in the message
}

func (l *lab) deliverAs(ctx context.Context, o *outputFlags, doc *results.Document, p presentation) error {
	l.progress.Finish()
	// Each is tried whatever became of the other, so that the results are not lost.
	var saveErr error
	if o.dir != "" && len(doc.Results) > 0 {
		saveErr = l.save(o.folder, doc)
	}
	printErr := p.print()
	if o.dir != "" && saveErr == nil && !doc.Incomplete {
		saveErr = o.folder.RemoveStale()
		if saveErr == nil {
			saveErr = p.draw()
		}
		if saveErr == nil {
			l.say("wrote %s%s", filepath.Join(o.dir, resultsFile), p.drawn)
		}
	}
	l.sayFailures(doc, !p.showsFailures)
	if err := cmp.Or(saveErr, printErr, ctx.Err()); err != nil || !doc.Failed() {
		return err
	}
	return errNegative
}

func (l *lab) printDocument(format string, doc *results.Document) error {
	switch format {
	case "markdown":
		return reports.WriteMarkdown(l.stdout, doc)
	case "latex":
		return reports.WriteLaTeX(l.stdout, doc)
	case "csv":
		return reports.WriteCSV(l.stdout, doc)
	case "bench":
		return reports.WriteBench(l.stdout, doc)
	case "json":
		return doc.Encode(l.stdout)
	}
	return reports.WriteTable(l.stdout, doc)
}
