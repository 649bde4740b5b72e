package wholefile

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// Lock keeps other puzzlelab processes from changing a file until release is called. If
// one holds the file, it calls waiting and waits. The lock is a hidden file beside it,
// which does no harm if a killed process leaves it behind.
func Lock(ctx context.Context, path string, waiting func()) (release func(), err error) {
	if IsStream(path) {
		return func() {}, nil
	}
	target := resolve(path)
	name := filepath.Join(filepath.Dir(target),
		fmt.Sprintf(".puzzlelab-%.8x.lock", sha256.Sum256([]byte(filepath.Base(target)))))
	waiting = sync.OnceFunc(waiting)
	for {
		lock := flock.New(name, flock.SetPermissions(0o666))
		held, err := lock.TryLock()
		if errors.Is(err, errors.ErrUnsupported) {
			_ = os.Remove(name)
			return func() {}, nil // some network file systems have no locks
		}
		if err != nil {
			return nil, failed(path, err)
		}
		// The holder before may have removed the file just after it was opened here.
		if held && isStillNamed(lock, name) {
			return func() { unlock(lock, func() error { return os.Remove(name) }) }, nil
		}
		_ = lock.Close()
		waiting()
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// unlock removes a lock's file while it is held, so that the file cannot have become another's. Windows refuses to
// remove an open file. There it is safe to try again afterwards, since that fails if another has opened it.
func unlock(lock io.Closer, remove func() error) {
	err := remove()
	_ = lock.Close()
	if err != nil {
		_ = remove()
	}
}

func isStillNamed(lock *flock.Flock, name string) bool {
	locked, lockedErr := lock.Stat()
	named, namedErr := os.Stat(name)
	return lockedErr == nil && namedErr == nil && os.SameFile(locked, named)
}
