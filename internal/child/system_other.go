//go:build !linux

package child

import (
	"os"
	"syscall"
	"time"
)

func dieWithParent(*syscall.SysProcAttr) {}

func killMarked(string, []int) {}

func memoryOf(int) (resident int64, processes int) { return 0, 0 }

// Unread cannot tell here. A bot's start-up then counts towards its first answer,
// and a stray line that comes late is found when the bot is stopped.
func Unread(*os.File) int { return 0 }

// A Watcher cannot tell here what a process is doing.
type Watcher struct{}

// Watch returns a watcher.
func Watch(int) *Watcher { return new(Watcher) }

// Close does nothing.
func (*Watcher) Close() {}

// Expected returns Unknown.
func (*Watcher) Expected() Activity { return Unknown }

// Activity returns Unknown.
func (*Watcher) Activity() Activity { return Unknown }

// KeepToCore does nothing here.
func KeepToCore(int, int) {}

// Peak cannot tell here.
func Peak(int) int64 { return 0 }

// OtherEndClosed cannot tell here.
func OtherEndClosed(*os.File) bool { return false }

// CPUSoFar cannot tell here.
func CPUSoFar(int) time.Duration { return 0 }
