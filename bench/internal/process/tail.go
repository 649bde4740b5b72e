package process

import (
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/words"
)

const (
	tailBytes = 4096
	tailLines = 12
)

// A tail drains a bot's standard error, so that the bot never blocks on it, and
// keeps the end.
type tail struct {
	file  *os.File
	end   []byte
	since atomic.Int64 // bytes since the last question
	done  chan struct{}
}

func follow(file *os.File, flooded func()) *tail {
	t := &tail{file: file, done: make(chan struct{})}
	go func() {
		defer close(t.done)
		buffer := make([]byte, 1<<16)
		for {
			n, err := file.Read(buffer)
			t.end = append(t.end, buffer[max(n-tailBytes, 0):n]...)
			t.end = t.end[max(len(t.end)-tailBytes, 0):]
			if err != nil {
				return
			}
			if t.since.Add(int64(n)) > floodBytes {
				flooded()
			}
		}
	}()
	return t
}

// resetCount starts the count towards a flood afresh.
func (t *tail) resetCount() { t.since.Store(0) }

// finish returns the last lines, once the bot has ended.
func (t *tail) finish() string {
	select {
	case <-t.done:
	case <-time.After(quitTime):
	}
	closeAll(t.file)
	<-t.done
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(t.end), "\r\n", "\n")), "\n")
	lines = lines[max(len(lines)-tailLines, 0):]
	for i, line := range lines {
		lines[i] = words.Shorten(line, 200)
	}
	return strings.Join(lines, "\n")
}
