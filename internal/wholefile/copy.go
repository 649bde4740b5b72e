package wholefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Copy makes a new file, and the folders above it, with at most so many bytes of another. It
// never replaces a file.
func Copy(from, to string, mode fs.FileMode, most int64) (copied int64, err error) {
	source, err := os.Open(from)
	if err != nil {
		return 0, err
	}
	defer func() { _ = source.Close() }()
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return 0, err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return 0, err
	}
	copied, err = io.Copy(target, io.LimitReader(source, most))
	return copied, errors.Join(err, target.Close())
}
