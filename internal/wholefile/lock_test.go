package wholefile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// A windowsFile cannot be removed while it is open.
type windowsFile struct{ isOpen, exists bool }

func (f *windowsFile) Close() error {
	f.isOpen = false
	return nil
}

func (f *windowsFile) remove() error {
	if f.isOpen {
		return errors.New("the file is being used by another process")
	}
	f.exists = false
	return nil
}

func TestNoLockIsLeftBehind(t *testing.T) {
	file := &windowsFile{isOpen: true, exists: true}
	if unlock(file, file.remove); file.isOpen || file.exists {
		t.Errorf("as on Windows: %+v", file)
	}
	dir := t.TempDir()
	release, err := Lock(t.Context(), filepath.Join(dir, "results.json"), func() {})
	if err != nil {
		t.Fatal(err)
	}
	release()
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Error(left)
	}
}
