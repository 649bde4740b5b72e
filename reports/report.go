// Package reports turns results into tables, charts and a page. It reads only
// results documents, and never runs a solver.
//
// Strategy names and all else that a document says are users' text, and stay text
// in every output.
package reports

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
	"github.com/puzzlelab/puzzlelab/reports/internal/chart"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

// Options tune [Write].
type Options struct {
	PDF   bool // write each chart as PDF too
	Paper bool // write those PDFs for a journal's column of 85 mm, in grey and without titles
}

func (o Options) formats() []string {
	switch {
	case o.Paper:
		return []string{"svg", "png", "paper"}
	case o.PDF:
		return []string{"svg", "png", "pdf"}
	}
	return []string{"svg", "png"}
}

// render returns a chart's file in one of the formats.
func render(c chart.Chart, name, format string) (wholefile.File, error) {
	data, err := c.Render(format)
	return wholefile.File{Path: name + "." + strings.Replace(format, "paper", "pdf", 1), Data: data}, err
}

// A Source is a results document and a short name for it, which tells its entries
// from those of the same name in other documents.
type Source struct {
	Name     string
	Document *results.Document
}

// A report is everything that the page and report.md show.
type report struct {
	sources  []Source
	sections []*view.Section
	figures  map[*view.Section][]*view.Figure
	files    []string // beside the page
}

// Write puts a report on one or more documents into a folder: every chart as SVG
// and PNG, report.md, games.csv, and index.html, which needs no other file. It
// replaces those files only once all are ready, and touches no others.
func Write(ctx context.Context, dir string, options Options, sources ...Source) error {
	r, err := newReport(sources)
	if err != nil {
		return err
	}
	files, err := r.draw(ctx, options.formats())
	if err != nil {
		return err
	}
	for _, s := range r.sections {
		if s.View.Files != nil && s.IsFirst {
			files = append(files, s.View.Files(s.Siblings)...)
		}
	}
	r.files = append(lists.Map(files, func(f wholefile.File) string { return f.Path }), "report.md")
	if len(sources) == 1 && holds(filepath.Join(dir, resultsFile), sources[0].Document) {
		r.files = append(r.files, resultsFile)
	}
	var page, markdown bytes.Buffer
	if err := errors.Join(r.writePage(&page), r.writeMarkdown(&markdown), ctx.Err()); err != nil {
		return err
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

const resultsFile = "results.json"

// holds reports whether a file is a document as the lab writes it, and so may be linked to as its data.
func holds(path string, doc *results.Document) bool {
	var encoded bytes.Buffer
	info, err := os.Stat(path)
	if err != nil || doc.Encode(&encoded) != nil || info.Size() != int64(encoded.Len()) {
		return false
	}
	stored, err := os.ReadFile(path)
	return err == nil && bytes.Equal(stored, encoded.Bytes())
}

func newReport(sources []Source) (*report, error) {
	for _, source := range sources {
		if err := source.Document.Validate(); err != nil {
			return nil, fmt.Errorf("%s: %w", source.Name, err)
		}
	}
	r := &report{sources: sources, sections: merge(sources), figures: map[*view.Section][]*view.Figure{}}
	if len(r.sections) == 0 {
		return nil, errors.New("there is nothing to report: the results have no entries")
	}
	taken := map[string]int{}
	for _, s := range r.sections {
		r.figures[s] = s.Figures()
		for _, f := range r.figures[s] {
			taken[f.File]++
			if taken[f.File] > 1 {
				f.File += fmt.Sprint("-", taken[f.File])
			}
		}
	}
	return r, nil
}

// draw renders every chart that has its data, on all cores.
func (r *report) draw(ctx context.Context, formats []string) ([]wholefile.File, error) {
	var figures []*view.Figure
	for _, s := range r.sections {
		figures = append(figures, r.figures[s]...)
	}
	figures = slices.DeleteFunc(figures, func(f *view.Figure) bool { return f.Missing != "" })
	formats = append([]string{"wide", "narrow"}, formats...)
	files := make([]wholefile.File, len(figures)*len(formats))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range files {
		f, format := figures[i/len(formats)], formats[i%len(formats)]
		group.Go(func() (err error) {
			if ctx.Err() != nil || format == "paper" && !f.FitsColumn() || format == "narrow" && !f.HasNarrowForm() {
				return ctx.Err()
			}
			switch format {
			case "wide":
				f.Wide, err = f.Render(format)
			case "narrow":
				f.Narrow, err = f.Render(format)
			default:
				files[i], err = render(f.Chart, f.File, format)
			}
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(files, func(f wholefile.File) bool { return f.Path == "" }), err
}

// absences says which of a section's charts and raw figures are left out, and why.
func (r *report) absences(s *view.Section) (lines []string) {
	for _, f := range r.figures[s] {
		if f.Missing != "" {
			lines = append(lines, f.Absence())
		}
	}
	if s.View.Absences != nil {
		lines = append(lines, s.View.Absences(s)...)
	}
	return lines
}

func (r *report) warnings() []string {
	if slices.ContainsFunc(r.sources, func(s Source) bool { return s.Document.Incomplete }) {
		return []string{incompleteNote}
	}
	return nil
}

func merge(sources []Source) []*view.Section {
	documents, names := make([]*results.Document, len(sources)), make([]string, len(sources))
	for i, source := range sources {
		documents[i], names[i] = source.Document, sourceName(sources, i)
	}
	return view.Merge(documents, names, viewOf)
}

func sourceName(sources []Source, i int) string {
	name := sources[i].Name
	if name == "" || slices.IndexFunc(sources, func(s Source) bool { return s.Name == name }) < i {
		name += fmt.Sprintf("#%d", i+1)
	}
	return name
}
