//go:build !linux

package revisions

import "time"

// changeTime is needed only with a monitor.
func changeTime(string) time.Time { return time.Time{} }
