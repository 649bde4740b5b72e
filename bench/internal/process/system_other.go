//go:build !linux

package process

import (
	"os"
	"syscall"
)

func dieWithParent(*syscall.SysProcAttr) {}

func killMarked(string) {}

// unread cannot tell here. A bot's start-up then counts towards its first answer,
// and a stray line that comes late is found when the bot is stopped.
func unread(*os.File) int { return 0 }
