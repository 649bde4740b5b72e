package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
)

// The results in the folder of --out. Those of an interrupted run never replace others.
const (
	resultsFile = "results.json"
	partialFile = "results-incomplete.json"
)

// claimFolder makes sure that a report and some more files can be written into a
// folder, and keeps other runs out of it until the command ends.
func (l *lab) claimFolder(ctx context.Context, dir string, more ...string) error {
	if err := wholefile.MakeDir(dir); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	entries, _ := os.ReadDir(dir)
	names := append([]string{"index.html", "report.md", "games.csv"}, more...)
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
	path := l.pathFor(doc, dir, resultsFile, partialFile)
	err := doc.Save(path)
	if err == nil && doc.Incomplete {
		l.say("the entries that had finished are in %s", path)
	}
	return err
}

// pathFor returns the path of a file that is made from a document. That of an
// interrupted run takes its other name rather than replace a file.
func (l *lab) pathFor(doc *results.Document, dir, name, otherName string) string {
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil || !doc.Incomplete {
		return path
	}
	l.say("%s is kept as it was", path)
	return filepath.Join(dir, otherName)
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
