package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/cmd/puzzlelab/internal/grade"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
)

// What grade adds to the folder of --out.
const (
	gradebookFile  = "gradebook.csv"
	importFile     = "import.csv"
	feedbackFolder = "feedback"
)

// deliverMarks saves and prints the marks. Each part is tried whatever became of the others.
func (l *lab) deliverMarks(ctx context.Context, f *gradeFlags, doc *results.Document, board *grade.Board, fileNames map[string]string) error {
	l.progress.Finish()
	o, adviser := &f.output, &f.adviser
	if len(board.Submissions()) == 0 {
		return ctx.Err()
	}
	if f.roster != nil {
		board.Notes = f.roster.Notes
	}
	var gradebook bytes.Buffer
	_ = board.WriteGradebook(&gradebook) // a buffer takes everything
	var errs []error
	if o.dir != "" && !doc.Incomplete {
		errs = append(errs, l.keepForReplay(o.dir, doc, f.outside.strategies, fileNames))
	}
	if o.dir != "" {
		errs = append(errs, l.save(o.dir, doc),
			l.write(doc, filepath.Join(o.dir, gradebookFile), saveBytes(gradebook.Bytes())))
	}
	if f.roster == nil || doc.Incomplete {
		l.warnOfOlder(cmp.Or(o.dir, os.DevNull), importFile)
	} else {
		file := f.roster.Import(board, "puzzlelab "+doc.Results[0].Puzzle)
		errs = append(errs, wholefile.Write(filepath.Join(o.dir, importFile), file))
		for _, note := range f.roster.Notes {
			l.note(note)
		}
	}
	switch o.format {
	case "table", "markdown", "latex":
		errs = append(errs, sheet.Write(l.stdout, o.format, board.Sheet()))
	case "csv":
		l.printf("%s", &gradebook)
	case "json":
		errs = append(errs, doc.Encode(l.stdout))
	case "gradescope":
		f.printed = true
		errs = append(errs, l.printJSON(board.Gradescope(adviser.Feedback(ctx, board, board.Submissions()[0]))))
	}
	if o.dir == "" {
		return errors.Join(append(errs, ctx.Err())...)
	}
	for i, r := range board.Submissions() {
		l.progress.Set("feedback", "writing feedback", int64(i), int64(len(board.Submissions())))
		path := filepath.Join(o.dir, feedbackFolder, fileNames[r.Name])
		if _, err := os.Stat(path); err != nil || !doc.Incomplete { // old feedback stays with the old gradebook
			errs = append(errs, wholefile.Write(path, []byte(adviser.Feedback(ctx, board, r))))
		}
	}
	l.progress.Finish()
	if err := errors.Join(errs...); err != nil || doc.Incomplete {
		return errors.Join(err, ctx.Err())
	}
	o.Class = board.Class(func(name string) string { return feedbackFolder + "/" + url.PathEscape(fileNames[name]) })
	if err := l.writeReport(ctx, o, doc); err != nil {
		return err
	}
	l.say("wrote %s, %s and a file for each submission in %s", filepath.Join(o.dir, gradebookFile), filepath.Join(o.dir, pageFile), filepath.Join(o.dir, feedbackFolder))
	return nil
}
