// Package progress shows on a terminal how far a long job has come.
package progress

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Bar shows an estimate for whatever takes more than a moment,
// and only on a terminal. It draws from a timer, so that reporting to it is cheap.
type Bar struct {
	w io.Writer // nil unless it is a terminal

	mu          sync.Mutex
	task, label string
	done, total int64
	began       time.Time
	bar         *progressbar.ProgressBar
	timer       *time.Timer
}

const redraw = 250 * time.Millisecond

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// New returns a bar that draws on w.
func New(w io.Writer) *Bar {
	if IsTerminal(w) {
		return &Bar{w: w}
	}
	return new(Bar)
}

// Job has the signature of bench.Options.Progress.
func (p *Bar) Job(key results.Key, done, total int64) {
	if p.w != nil {
		p.Set(key.String(), key.Strategy+" on "+key.Workload, done, total)
	}
}

// Task is Set for a task that is labelled with its own name.
func (p *Bar) Task(task string, done, total int64) { p.Set(task, task, done, total) }

// Set says how far a task has come. Another task gets a new bar.
func (p *Bar) Set(task, label string, done, total int64) {
	if p.w == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if task != p.task || done < p.done || total != p.total {
		p.clear()
		p.task, p.bar, p.began = task, nil, time.Now()
	}
	p.label, p.done, p.total = label, done, total
	if p.timer == nil {
		p.timer = time.AfterFunc(redraw, p.draw)
	}
}

func (p *Bar) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	p.timer.Reset(redraw)
	if time.Since(p.began) < redraw {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions64(p.total+1, progressbar.OptionSetWriter(p.w), progressbar.OptionSetWidth(16),
			progressbar.OptionSetPredictTime(true), progressbar.OptionUseANSICodes(true))
	}
	p.bar.Describe(words.Shorten(words.Visible(p.label), 48))
	_ = p.bar.Set64(p.done)
}

func (p *Bar) clear() {
	if p.bar != nil {
		_, _ = io.WriteString(p.w, "\r\x1b[2K")
	}
}

// Interrupt takes the bar off the screen while a message is written.
func (p *Bar) Interrupt(write func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
	write()
}

// Finish removes the bar, before results are printed.
func (p *Bar) Finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
	if p.timer != nil {
		p.timer.Stop()
	}
	p.task, p.bar, p.timer = "", nil, nil
}
