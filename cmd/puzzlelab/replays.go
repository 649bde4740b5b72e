package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outdir"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// replayFolder holds a copy of each program that failed.
const replayFolder = "puzzlelab-replays"

// keepForReplay copies the programs that failed, as they were built, into the folder of --out, and has the commands
// of their failures run there. The submissions themselves may lie in an archive, and are never built in place.
func (l *lab) keepForReplay(f *gradeFlags, doc *results.Document) {
	for _, s := range f.outside.strategies {
		hasReplay := func(e results.Entry) bool { return e.Strategy == s.Name && e.Failure != nil && e.Failure.Command != "" }
		if !slices.ContainsFunc(doc.Results, hasReplay) {
			continue
		}
		name := path.Join(replayFolder, f.fileNames[s.Name])
		if err := copyFolder(s.Dir, f.output.folder, name); err != nil { // which must not cost the marks
			l.say("%s cannot be kept for a replay: %v", s.Name, err)
			continue
		}
		for i, e := range doc.Results {
			if hasReplay(e) {
				failure := *e.Failure // the student's feedback keeps the command as it is
				failure.Command = teachersReplay(failure.Command, s, f.output.folder.Path(name))
				doc.Results[i].Failure = &failure
			}
		}
	}
}

// copyFolder copies the regular files below a folder into the folder of --out.
func copyFolder(from string, to *outdir.Folder, under string) error {
	var files []wholefile.File
	err := fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files = append(files, wholefile.File{Path: path.Join(under, name), CopyOf: filepath.Join(from, name)})
		}
		return err
	})
	if err != nil {
		return err
	}
	return to.Write(files...)
}

// teachersReplay turns the command that a student would run into one for the copy in a folder, with the sandbox that
// the submission was graded in.
func teachersReplay(command string, s outside.Source, dir string) string {
	if strings.HasPrefix(dir, "-") {
		dir = "./" + dir // or cd would take it for a flag
	}
	if s.Sandbox != nil {
		command += " --sandbox --sandbox-files ."
	}
	return fmt.Sprintf("(cd %s && %s)", words.Shell(dir), command)
}
