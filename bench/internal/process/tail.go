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
	end   ending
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
			_, _ = t.end.Write(buffer[:n])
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
	return t.end.String()
}

// An ending keeps the last bytes of a program's standard error.
type ending []byte

// Write implements io.Writer.
func (e *ending) Write(data []byte) (int, error) {
	*e = append(*e, data[max(len(data)-tailBytes, 0):]...)
	*e = (*e)[max(len(*e)-tailBytes, 0):]
	return len(data), nil
}

// String returns the last lines as a part of a failure's message, or "" if there are none.
func (e *ending) String() string {
	text := strings.TrimSpace(strings.ReplaceAll(string(*e), "\r\n", "\n"))
	if text == "" {
		return ""
	}
	lines := strings.Split(text, "\n")
	lines = lines[max(len(lines)-tailLines, 0):]
	for i, line := range lines {
		lines[i] = words.Shorten(line, 200)
	}
	return "\nthe end of its standard error:\n  " + strings.Join(lines, "\n  ")
}
