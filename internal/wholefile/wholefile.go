// Package wholefile writes files whole or not at all: beside the target first,
// then by a rename.
package wholefile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// A File is a name and what to put in it.
type File struct {
	Path string
	Data []byte
}

// Write replaces one file. See WriteAll.
func Write(path string, data []byte) error { return WriteAll([]File{{path, data}}) }

// WriteAll replaces files, and touches none until all have been written beside
// their targets. It follows links and keeps permissions. A device or a pipe,
// such as /dev/stdout, is written to directly.
func WriteAll(files []File) error {
	type move struct{ from, to string }
	var moves []move
	defer func() {
		for _, m := range moves {
			_ = os.Remove(m.from) // gone already if the rename happened
		}
	}()
	for _, file := range files {
		f, target, err := open(file.Path)
		if err != nil {
			return failed(file.Path, err)
		}
		_, err = f.Write(file.Data)
		if target != "" {
			moves = append(moves, move{f.Name(), target})
			if err == nil {
				err = f.Sync()
			}
		}
		if err = errors.Join(err, f.Close()); err != nil {
			return failed(file.Path, err)
		}
	}
	for _, m := range moves {
		if err := os.Rename(m.from, m.to); err != nil {
			return failed(m.to, err)
		}
	}
	return nil
}

// Check reports whether a file could be written, so that long work need not start
// in vain. It leaves the file as it is.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && isStream(info) {
		return nil
	}
	f, _, err := open(path)
	if err != nil {
		return failed(path, err)
	}
	return errors.Join(f.Close(), os.Remove(f.Name()))
}

// MakeDir creates a folder if need be, and checks that files can be written in it.
func MakeDir(dir string) error {
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		err = Check(filepath.Join(dir, "any file"))
	}
	if err != nil {
		return fmt.Errorf("cannot write in the folder %s: %w; choose another", dir, cause(err))
	}
	return nil
}

// open returns the file to write and the name to give it afterwards, if any.
func open(path string) (f *os.File, target string, err error) {
	if path == "" {
		return nil, "", errors.New("the name is empty")
	}
	info, statErr := os.Stat(path)
	if statErr == nil {
		if info.IsDir() {
			return nil, "", errors.New("it is a folder")
		}
		if isStream(info) {
			f, err = os.OpenFile(path, os.O_WRONLY, 0)
			return f, "", err
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return nil, "", err
		}
	}
	beside := filepath.Join(filepath.Dir(path), fmt.Sprintf(".puzzlelab-%016x.tmp", rand.Uint64()))
	f, err = os.OpenFile(beside, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && statErr == nil {
		_ = f.Chmod(info.Mode().Perm()) // not every file system has permissions
	}
	return f, path, err
}

func isStream(info fs.FileInfo) bool { return !info.IsDir() && !info.Mode().IsRegular() }

func failed(path string, err error) error { return fmt.Errorf("cannot write %s: %w", path, cause(err)) }

// cause strips the name of the temporary file from an error.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
