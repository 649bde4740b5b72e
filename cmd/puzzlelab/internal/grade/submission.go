// Package grade makes players of a folder of submissions, and marks of their results.
package grade

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
)

// A Submission is one student's file or folder.
type Submission struct {
	Name string
	Path string
}

// Find lists the submissions in a folder, or takes a file for the only one. Each is named
// after its file, without the extension unless that would give it another's name or one
// that is taken.
func Find(dir string, taken []string) ([]Submission, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	paths := []string{dir}
	if info.IsDir() {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return isClutter(e.Name()) })
		paths = lists.Map(entries, func(e fs.DirEntry) string { return filepath.Join(dir, e.Name()) })
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no submissions in it: put in a file or a folder for each student", dir)
	}
	stems, used := lists.Map(paths, stem), slices.Clone(taken)
	submissions := make([]Submission, len(paths))
	for i, path := range paths {
		name := stems[i]
		if slices.Contains(slices.Concat(taken, stems[:i], stems[i+1:]), name) {
			name = filepath.Base(path)
		}
		name = strings.ToValidUTF8(name, "\uFFFD")
		for slices.Contains(used, name) {
			name += "-submission"
		}
		submissions[i], used = Submission{name, path}, append(used, name)
	}
	return submissions, nil
}

func stem(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Base(path)
	}
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// isClutter reports whether a name is one of those that systems and tools leave in folders.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}, name)
}

// The most that a submission may have.
const (
	mostBytes = 256 << 20
	mostFiles = 10_000
)

// copyTo copies a submission's files into a new folder, and returns their paths within it.
// Links within a submission are left out, since they could lead to another's work.
func (s Submission) copyTo(dir string) (files []string, err error) {
	source, err := filepath.EvalSymlinks(s.Path)
	if err != nil {
		return nil, err
	}
	room := int64(mostBytes)
	err = filepath.WalkDir(source, func(path string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(source, path)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != source && isClutter(entry.Name()):
			return fs.SkipDir
		case !entry.Type().IsRegular() || path != source && isClutter(entry.Name()):
			return nil
		case path == source:
			name = filepath.Base(s.Path)
		}
		// An upload loses the right to be run, so every copy gets it.
		copied, err := wholefile.Copy(path, filepath.Join(dir, name), 0o700, room+1)
		files, room = append(files, name), room-copied
		if room < 0 || len(files) > mostFiles {
			return fmt.Errorf("it is larger than the limit of %d MiB in %d files", mostBytes>>20, mostFiles)
		}
		return err
	})
	return files, err
}
