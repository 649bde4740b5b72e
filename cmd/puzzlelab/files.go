package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/program"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/reports"
)

// Two of the files in the folder of --out.
const (
	resultsFile = "results.json"
	pageFile    = "index.html"
)

// signatures has a pattern for the start of each such file whose name a user might well choose too, as any release writes it.
func signatures() map[string]string {
	return map[string]string{
		pageFile: "<title>puzzlelab", "report.md": "^# puzzlelab", "games.csv": "^workload,strategy,",
		resultsFile: `"format": ?\d`, historyFile: `"commits":`,
	}
}

// claimFolder makes sure that a report and some more files can be written into a
// folder, and keeps other runs out of it until the command ends.
func (l *lab) claimFolder(ctx context.Context, dir string, more ...string) error {
	if err := wholefile.MakeDir(dir); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	names := append([]string{pageFile, "report.md", "games.csv"}, more...)
	for _, name := range names {
		if start := program.StartOf(filepath.Join(dir, name)); start != "" && !regexp.MustCompile(signatures()[name]).MatchString(start) {
			return fmt.Errorf("--out would write over %s, which puzzlelab did not write: move it, or choose another folder", filepath.Join(dir, name))
		}
	}
	entries, _ := os.ReadDir(dir)
	names = append(names, lists.Map(more, incompleteName)...)
	for _, entry := range entries {
		if slices.Contains([]string{".svg", ".png", ".pdf"}, filepath.Ext(entry.Name())) && !entry.IsDir() {
			names = append(names, entry.Name()) // it may be a chart
		}
	}
	if err := l.files.Writes("--out", lists.Map(names, func(name string) string { return filepath.Join(dir, name) })...); err != nil {
		return err
	}
	return l.lock(ctx, filepath.Join(dir, resultsFile))
}

// lock keeps other runs from a file until the command ends.
func (l *lab) lock(ctx context.Context, path string) error {
	release, err := wholefile.Lock(ctx, path, func() { l.say("waiting for another puzzlelab to finish with %s", path) })
	if err == nil {
		l.cleanUps = append(l.cleanUps, func() error { release(); return nil })
	}
	return err
}

// save writes a document into the folder of --out.
func (l *lab) save(dir string, doc *results.Document) error {
	return l.write(doc, filepath.Join(dir, resultsFile), doc.Save)
}

func saveBytes(data []byte) func(path string) error {
	return func(path string) error { return wholefile.Write(path, data) }
}

// write writes a file that is made from a document. That of an interrupted run never
// replaces a finished one, but goes beside it.
func (l *lab) write(doc *results.Document, path string, save func(path string) error) error {
	if info, err := os.Stat(path); doc.Incomplete && err == nil && info.Size() > 0 && !wholefile.IsStream(path) {
		l.say("%s is kept as it was", path)
		path = incompleteName(path)
	}
	err := save(path)
	if err == nil && doc.Incomplete {
		l.say("what had finished is in %s", path)
	}
	return err
}

// incompleteName turns results.json into results-incomplete.json.
func incompleteName(path string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + "-incomplete" + filepath.Ext(path)
}

// warnOfOlder says so if a folder has a file that this command does not renew.
func (l *lab) warnOfOlder(dir, name string) {
	if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
		l.say("%s is from an earlier command, and does not belong to these results", filepath.Join(dir, name))
	}
}

// writeReport draws the page for the results that have just been saved in a folder.
func (l *lab) writeReport(ctx context.Context, o *outputFlags, doc *results.Document) error {
	err := reports.Write(ctx, o.dir, o.Options, reports.Source{Document: doc})
	if err != nil {
		l.warnOfOlder(o.dir, pageFile)
		l.say("the results are saved, and `%s` draws their page", words.Shell("puzzlelab", "report", filepath.Join(o.dir, resultsFile), "--out", o.dir))
	}
	return err
}

// temporaryFolder returns an empty folder that goes when the command ends.
func (l *lab) temporaryFolder() (string, error) {
	dir, err := os.MkdirTemp("", "puzzlelab-")
	if err != nil {
		return "", err
	}
	l.cleanUps = append(l.cleanUps, func() error {
		_ = os.RemoveAll(dir) // what a program has made undeletable must not cost the results
		return nil
	})
	return filepath.Abs(dir)
}
