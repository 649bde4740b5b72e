// Package wholefile keeps users' files safe. It writes them whole or not at all, never
// over an input, and one process at a time.
package wholefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// A File is a name and what to put in it.
type File struct {
	Path string
	Data []byte

	// CopyOf, if it is not "", is the path of a file to copy in place of Data. The copy gets its permissions too.
	CopyOf string
}

// Open returns what is to be put in the file.
func (f File) Open() (io.ReadCloser, error) {
	if f.CopyOf != "" {
		return os.Open(f.CopyOf)
	}
	return io.NopCloser(bytes.NewReader(f.Data)), nil
}

func (f File) writeTo(w io.Writer) error {
	contents, err := f.Open()
	if err != nil {
		return err
	}
	_, err = io.Copy(w, contents)
	return errors.Join(err, contents.Close())
}

// Write replaces one file. See WriteAll.
func Write(path string, data []byte) error { return WriteAll([]File{{Path: path, Data: data}}) }

// WriteAll replaces files, and touches none until all have been written beside
// their targets. It follows links and keeps permissions. A device, a pipe or a file
// that the process was given open, such as /dev/stdout, is appended to.
func WriteAll(files []File) error {
	type move struct{ from, to string }
	var moves []move
	defer func() {
		for _, m := range moves {
			_ = os.Remove(m.from) // gone already if the rename happened
		}
	}()
	for _, file := range files {
		if IsStream(file.Path) {
			if err := appendTo(file); err != nil {
				return err
			}
			continue
		}
		f, target, err := openBeside(file.Path)
		if err != nil {
			return failed(file.Path, err)
		}
		moves = append(moves, move{f.Name(), target})
		if original, err := os.Stat(file.CopyOf); err == nil {
			_ = f.Chmod(original.Mode().Perm()) // not every file system has permissions
		}
		if err := errors.Join(file.writeTo(f), f.Sync(), f.Close()); err != nil {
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

func appendTo(file File) error {
	log := NewLog(file.Path)
	err := file.writeTo(log)
	return cmp.Or(log.Close(), err)
}

// Check reports whether a file could be written, so that long work need not start
// in vain. It leaves the file as it is.
func Check(path string) error {
	if IsStream(path) {
		return nil
	}
	f, _, err := openBeside(path)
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

// openBeside returns a new file to write, and the name to give it afterwards.
func openBeside(path string) (f *os.File, target string, err error) {
	if path == "" {
		return nil, "", errors.New("the name is empty")
	}
	info, statErr := os.Stat(path)
	if statErr == nil && info.IsDir() {
		return nil, "", errors.New("it is a folder")
	}
	if statErr != nil && !errors.Is(statErr, fs.ErrNotExist) {
		return nil, "", statErr
	}
	target = resolve(path)
	beside := filepath.Join(filepath.Dir(target), fmt.Sprintf(".puzzlelab-%016x.tmp", rand.Uint64()))
	f, err = os.OpenFile(beside, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && statErr == nil {
		_ = f.Chmod(info.Mode().Perm()) // not every file system has permissions
	}
	return f, target, err
}

func failed(path string, err error) error { return fmt.Errorf("cannot write %s: %w", path, cause(err)) }

// cause strips the name of the temporary file from an error.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
