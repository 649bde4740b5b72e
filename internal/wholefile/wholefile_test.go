package wholefile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOneFailureTouchesNothing(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a")
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := WriteAll([]File{{Path: path, Data: []byte("new")}, {Path: filepath.Join(dir, "missing", "b")}})
	data, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); err == nil || strings.Contains(err.Error(), ".tmp") || string(data) != "old" || len(files) != 1 {
		t.Errorf("%v; the file has %q, the folder %v", err, data, files)
	}
}

func TestLinksPermissionsAndDevicesSurvive(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("it needs /dev/full")
	}
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if os.WriteFile(target, nil, 0o600) != nil || os.Symlink(target, link) != nil || Write(link, []byte("new")) != nil {
		t.Fatal("cannot write through a link")
	}
	if info, _ := os.Stat(target); info.Size() != 3 || info.Mode().Perm() != 0o600 {
		t.Errorf("the target has %d bytes and the mode %v", info.Size(), info.Mode())
	}
	if err := Write("/dev/full", []byte("x")); err == nil || !strings.Contains(err.Error(), "no space") {
		t.Errorf("a full disk: %v", err)
	}
}
