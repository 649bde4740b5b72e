package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// replayFolder holds a copy of each program that failed. The lab's name in it says that grade may empty it.
const replayFolder = "puzzlelab-replays"

// keepForReplay copies the programs that failed, as they were built, into the folder of --out, and has the commands
// of their failures run there. The submissions themselves may lie in an archive, and are never built in place.
func (l *lab) keepForReplay(out string, doc *results.Document, programs []outside.Source, fileNames map[string]string) error {
	if err := os.RemoveAll(filepath.Join(out, replayFolder)); err != nil {
		return err
	}
	for _, s := range programs {
		dir := filepath.Join(out, replayFolder, strings.TrimSuffix(fileNames[s.Name], ".txt"))
		if strings.HasPrefix(dir, "-") {
			dir = "./" + dir // or cd would take it for a flag
		}
		keep := sync.OnceValue(func() error { return os.CopyFS(dir, os.DirFS(s.Dir)) })
		for i, e := range doc.Results {
			if e.Strategy != s.Name || e.Failure == nil || e.Failure.Command == "" {
				continue
			}
			if err := keep(); err != nil { // such as a pipe that the program has left there, which must not cost the marks
				l.say("%s cannot be kept for a replay: %v", s.Name, err)
				break
			}
			failure := *e.Failure // the student's feedback keeps the command as it is
			if s.Env != nil {
				failure.Command = "env " + words.Shell(s.Env...) + " " + failure.Command
			}
			failure.Command = fmt.Sprintf("(cd %s && %s)", words.Shell(dir), failure.Command)
			doc.Results[i].Failure = &failure
		}
	}
	return nil
}

// admitKeptFiles gives a sandboxed program that is replayed from its copy all that grade gave it.
func admitKeptFiles(s *outside.Settings) {
	if dir, err := os.Getwd(); err == nil && filepath.Base(filepath.Dir(dir)) == replayFolder {
		s.Sandbox.Copied, s.Env = dir, []string{"PYTHONPATH=" + os.Getenv("PYTHONPATH")}
	}
}
