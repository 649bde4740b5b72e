package wholefile

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
)

// descriptor matches the names that a system gives to a process's open files.
var descriptor = lazy.Regexp(`^/(dev|proc/[^/]+)/fd/\d+$`)

// resolve returns the absolute path to which links lead, whether or not a file is there
// yet. It stops at the name of an open file.
func resolve(path string) string {
	for range 40 { // links in a row
		dir, name := filepath.Split(path)
		if folder, err := filepath.EvalSymlinks(cmp.Or(dir, ".")); err == nil {
			path = filepath.Join(folder, name)
		}
		link, err := os.Readlink(path)
		if err != nil || descriptor().MatchString(path) {
			break
		}
		if !filepath.IsAbs(link) {
			link = filepath.Dir(path) + string(filepath.Separator) + link
		}
		path = link
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// IsStream reports whether a path names something to append to, and not to replace.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() &&
		(!info.Mode().IsRegular() || descriptor().MatchString(resolve(path)) || standardStream(info) != nil)
}

// standardStream returns standard output or standard error, if it goes to this file.
func standardStream(info fs.FileInfo) *os.File {
	for _, f := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := f.Stat(); err == nil && os.SameFile(info, open) {
			return f
		}
	}
	return nil
}

// Same reports whether two paths lead to one file, through links of either kind.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	return resolve(a) == resolve(b)
}

// Within reports whether a path is a folder or lies below it.
func Within(path, folder string) bool {
	for path = resolve(filepath.Clean(path)); !Same(path, folder); path = filepath.Dir(path) {
		if path == filepath.Dir(path) {
			return false
		}
	}
	return true
}
