// Package reports turns results into tables, charts and a page. It reads only
// results documents, and never runs a solver.
//
// Strategy names and all else that a document says are users' text, and stay text
// in every output.
package reports

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
	"golang.org/x/sync/errgroup"
)

// Options tune [Write].
type Options struct {
	PDF bool // write each chart as PDF too
}

// A report is everything that the page and report.md show.
type report struct {
	sources  []Source
	sections []*section
	figures  map[*section][]*figure
}

// Write puts a report on one or more documents into a folder: every chart as SVG
// and PNG, report.md, games.csv, and index.html, which needs no other file. It
// replaces those files only once all are ready, and touches no others.
func Write(ctx context.Context, dir string, options Options, sources ...Source) error {
	r, err := newReport(sources)
	if err != nil {
		return err
	}
	formats := []string{"svg", "png"}
	if options.PDF {
		formats = append(formats, "pdf")
	}
	files, err := r.draw(ctx, formats)
	if err != nil {
		return err
	}
	var page, markdown, games bytes.Buffer
	if err := errors.Join(r.writePage(&page), r.writeMarkdown(&markdown), writeGames(&games, r.sections), ctx.Err()); err != nil {
		return err
	}
	if r.sections[0].puzzle == results.Numberley {
		files = append(files, wholefile.File{Path: "games.csv", Data: games.Bytes()})
	}
	files = append(files, wholefile.File{Path: "report.md", Data: markdown.Bytes()}, wholefile.File{Path: "index.html", Data: page.Bytes()})
	for i := range files {
		files[i].Path = filepath.Join(dir, files[i].Path)
	}
	if err := wholefile.MakeDir(dir); err != nil {
		return err
	}
	return wholefile.WriteAll(files)
}

func newReport(sources []Source) (*report, error) {
	for _, source := range sources {
		if err := source.Document.Validate(); err != nil {
			return nil, fmt.Errorf("%s: %w", source.Name, err)
		}
	}
	r := &report{sources: sources, sections: merge(sources), figures: map[*section][]*figure{}}
	if len(r.sections) == 0 {
		return nil, errors.New("there is nothing to report: the results have no entries")
	}
	taken := map[string]int{}
	for _, s := range r.sections {
		r.figures[s] = s.figures()
		for _, f := range r.figures[s] {
			if taken[f.file]++; taken[f.file] > 1 {
				f.file += fmt.Sprint("-", taken[f.file])
			}
		}
	}
	if f := leastMoves(r.sections); f != nil {
		first := r.sections[slices.IndexFunc(r.sections, func(s *section) bool { return s.puzzle == results.Hanoi })]
		r.figures[first] = append(r.figures[first], f)
	}
	return r, nil
}

// draw renders every chart that has its data, on all cores.
func (r *report) draw(ctx context.Context, formats []string) ([]wholefile.File, error) {
	var figures []*figure
	for _, s := range r.sections {
		figures = append(figures, r.figures[s]...)
	}
	figures = slices.DeleteFunc(figures, func(f *figure) bool { return f.missing != "" })
	files := make([]wholefile.File, len(figures)*len(formats))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range files {
		f, format := figures[i/len(formats)], formats[i%len(formats)]
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			data, err := f.Render(format)
			if files[i] = (wholefile.File{Path: f.file + "." + format, Data: data}); format == "svg" {
				f.svg = data
			}
			return err
		})
	}
	return files, group.Wait()
}

// absences says which of a section's charts and raw figures are left out, and why.
func (r *report) absences(s *section) (lines []string) {
	for _, f := range r.figures[s] {
		if f.missing != "" {
			lines = append(lines, f.absence())
		}
	}
	if cut := where(s.all(), func(r *result) bool { return r.ok() && len(r.tree()) == 0 }); s.puzzle == results.Numberley && len(cut) > 0 {
		lines = append(lines, fmt.Sprintf("games.csv has no rows for %s. It needs %s; `puzzlelab export` writes any guesser's games.", names(cut), needsTrees))
	}
	return lines
}

// An origin says how one source came about.
type origin struct {
	Summary string
	Command string
}

func (r *report) origins() (origins []origin) {
	machines := map[int]int{}
	for _, s := range r.sections {
		for _, result := range s.all() {
			machines[result.source] = result.machine
		}
	}
	for i, source := range r.sources {
		d := source.Document
		summary := fmt.Sprintf("Machine: %s. puzzlelab %s, seed %d.", describeMachine(d.Machine), cmp.Or(d.Version, "(version not recorded)"), d.Seed)
		if len(r.sources) > 1 {
			summary = fmt.Sprintf("%s (machine %d). %s", sourceName(r.sources, i), machines[i], summary)
		}
		origins = append(origins, origin{summary, d.Command})
	}
	return origins
}

func (r *report) warnings() []string {
	if slices.ContainsFunc(r.sources, func(s Source) bool { return s.Document.Incomplete }) {
		return []string{incompleteNote}
	}
	return nil
}
