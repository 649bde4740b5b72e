package revisions

import (
	"time"

	"golang.org/x/sys/unix"
)

// changeTime returns when a file was last written or put in its place, which no tool can set.
func changeTime(path string) time.Time {
	var status unix.Stat_t
	_ = unix.Stat(path, &status) // one that has gone is never read again
	return time.Unix(status.Ctim.Unix())
}
