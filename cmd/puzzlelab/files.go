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
	names := append(more, "index.html", "report.md", "games.csv")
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
	path := filepath.Join(dir, resultsFile)
	if !doc.Incomplete {
		return doc.Save(path)
	}
	if _, err := os.Stat(path); err == nil {
		l.say("%s is kept as it was", path)
		path = filepath.Join(dir, partialFile)
	}
	if err := doc.Save(path); err != nil {
		return err
	}
	l.say("the entries that had finished are in %s", path)
	return nil
}
