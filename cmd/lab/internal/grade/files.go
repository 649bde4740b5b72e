package grade

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// This file copies a submission out of folders and archives.

// The most that a submission may have.
const (
	maxSubmissionBytes = 256 << 20
	maxFiles           = 10_000
	maxZips            = 3 // within each other
)

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB in %d files", maxSubmissionBytes>>20, maxFiles)

// errMachine is the cause of a failure that is not the student's.
var errMachine = errors.New("it is not the fault of the submission")

// A file is one in a folder or an archive.
type file struct {
	name string // with slashes
	size int64
	open func() (io.ReadCloser, error)
}

// folder returns the file that stands for a folder, so that an empty one is copied too. Its name ends in "/.".
func folder(name string) file { return file{name: name + "/."} }

func (f file) isFolder() bool { return f.open == nil }

// isClutter reports whether a name is one of those that systems and tools leave in folders.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") && name != ".." && name != "." || strings.HasPrefix(name, "cmake-build-") ||
		slices.Contains(strings.Fields("__MACOSX __pycache__ Thumbs.db desktop.ini venv site-packages CMakeFiles"),
			name)
}

func hasClutter(name string) bool { return slices.ContainsFunc(strings.Split(name, "/"), isClutter) }

// withoutClutter leaves out such names, and the folders that tools have marked as their own.
func withoutClutter(files []file) []file {
	var marked []string
	for _, f := range files {
		dir, base := path.Split(f.name)
		if dir != "" && (base == "pyvenv.cfg" || base == "CACHEDIR.TAG") {
			marked = append(marked, dir)
		} else if base == "pom.xml" || base == "Cargo.toml" {
			marked = append(marked, dir+"target/")
		}
	}
	return slices.DeleteFunc(files, func(f file) bool {
		return hasClutter(f.name) ||
			slices.ContainsFunc(marked, func(dir string) bool { return strings.HasPrefix(f.name, dir) })
	})
}

// filesAt lists a file or a folder. Links within it are left out, since they could lead to another's work.
func filesAt(top string) (files []file, err error) {
	source, err := filepath.EvalSymlinks(top)
	if err != nil {
		return nil, err
	}
	err = filepath.WalkDir(source, func(at string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name, _ := filepath.Rel(source, at)
		switch {
		case at == source:
			name = filepath.Base(top)
		case entry.IsDir() && isClutter(entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
			files = append(files, folder(filepath.ToSlash(name)))
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			files = append(files, file{
				filepath.ToSlash(name), info.Size(), func() (io.ReadCloser, error) { return os.Open(at) },
			})
		}
		return nil
	})
	return files, err
}

// An unpacker copies files into a folder, within the limits.
type unpacker struct {
	dir   string
	names []string
	bytes int64
}

// unpack copies some files into a new folder, and opens the archives among them. It returns the folder that
// holds them all, which may lie within that one, and their paths in it.
func unpack(files []file, dir string) (top string, names []string, err error) {
	u := unpacker{dir: dir}
	err = u.add(files, "", 0)
	for len(u.names) > 0 && err == nil {
		first, _, _ := strings.Cut(u.names[0], "/")
		if slices.ContainsFunc(u.names, func(name string) bool { return !strings.HasPrefix(name, first+"/") }) ||
			slices.Contains(u.names, first+"/__init__.py") {
			break
		}
		dir = filepath.Join(dir, first)
		u.names = lists.Map(u.names, func(name string) string { return name[len(first)+1:] })
	}
	slices.Sort(u.names)
	return dir, lists.Map(u.names, filepath.FromSlash), err
}

func (u *unpacker) add(files []file, under string, depth int) error {
	files = withoutClutter(files)
	for _, f := range files {
		u.bytes += f.size
		if u.bytes > maxSubmissionBytes || len(u.names)+len(files) > maxFiles {
			return errTooLarge
		}
		if !filepath.IsLocal(filepath.FromSlash(f.name)) {
			return fmt.Errorf("its archive has the path %.100q, which leads out of its folder", f.name)
		}
	}
	for _, f := range files {
		name := path.Join(under, f.name)
		if f.isFolder() {
			// a file in it would meet the same error
			_ = os.MkdirAll(filepath.Join(u.dir, filepath.FromSlash(name)), 0o700)
			continue
		}
		err := u.copy(f, name)
		if errors.Is(err, fs.ErrExist) {
			continue // an archive may have a name twice
		}
		if err == nil && isArchive(name) {
			err = u.open(name, depth)
		} else {
			u.names = append(u.names, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) open(name string, depth int) error {
	if depth == maxZips {
		return fmt.Errorf("its archives lie within each other more than the limit of %d deep", maxZips)
	}
	at := filepath.Join(u.dir, filepath.FromSlash(name))
	defer func() { _ = os.Remove(at) }() // the whole folder goes at the end in any case
	files, archive, err := openArchive(at, maxSubmissionBytes)
	if errors.Is(err, errTooLarge) {
		return err
	}
	if err != nil && isDiskFault(err) {
		return harness.WithCause(fmt.Errorf("the temporary folder cannot be written: %w", err), errMachine)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be opened: %w", name, err)
	}
	defer func() { _ = archive.Close() }()
	return u.add(files, name+".files", depth+1)
}

func (u *unpacker) copy(f file, name string) error {
	from, err := f.open()
	if err != nil {
		return fmt.Errorf("%s cannot be read: %w", name, err)
	}
	defer func() { _ = from.Close() }()
	at := filepath.Join(u.dir, filepath.FromSlash(name))
	var to *os.File
	err = os.MkdirAll(filepath.Dir(at), 0o700)
	if err == nil {
		// An upload loses the right to be run, so every copy gets it.
		to, err = os.OpenFile(at, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o700)
	}
	if err == nil {
		_, err = io.Copy(to, io.LimitReader(from, f.size+1))
		err = errors.Join(err, to.Close())
	}
	if err == nil {
		return nil
	}
	if isDiskFault(err) {
		return harness.WithCause(fmt.Errorf("the temporary folder cannot be written: %w", err), errMachine)
	}
	return fmt.Errorf("%s cannot be copied: %w", name, err)
}

// isDiskFault reports whether an error, which may be a compiler's message, says that the machine has no room.
func isDiskFault(err error) bool {
	message := strings.ToLower(err.Error())
	return strings.Contains(message, "no space left on device") || strings.Contains(message, "disk quota exceeded") ||
		strings.Contains(message, "read-only file system")
}
