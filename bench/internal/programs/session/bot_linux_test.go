package session

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/internal/outside"
)

func TestAProgramThatCannotStartLeavesNoProcess(t *testing.T) {
	file := filepath.Join(t.TempDir(), "garbled")
	if err := os.WriteFile(file, []byte("\x00 is no program"), 0o700); err != nil {
		t.Fatal(err)
	}
	b := NewBot(Open(outside.Spec{Kind: outside.Bot, Words: []string{file}}), "")
	if _, err := b.Stop(t.Context(), b.Start(t.Context())); !errors.Is(err, harness.ErrNotStarted) {
		t.Fatal(err)
	}
	threads, _ := filepath.Glob("/proc/self/task/*/children")
	for _, thread := range threads {
		if children, _ := os.ReadFile(thread); len(children) > 0 {
			t.Errorf("the processes %s are left", children)
		}
	}
}
