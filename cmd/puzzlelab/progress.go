package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A progress shows a bar with an estimate for whatever takes more than a moment,
// and only on a terminal. It draws from a timer, so that reporting to it is cheap.
type progress struct {
	w io.Writer // nil unless it is a terminal

	mu          sync.Mutex
	task, label string
	done, total int64
	began       time.Time
	bar         *progressbar.ProgressBar
	timer       *time.Timer
}

const redraw = 250 * time.Millisecond

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func newProgress(w io.Writer) *progress {
	if isTerminal(w) {
		return &progress{w: w}
	}
	return new(progress)
}

// job has the signature of bench.Options.Progress.
func (p *progress) job(key results.Key, done, total int64) {
	if p.w != nil {
		p.set(key.String(), key.Strategy+" on "+key.Workload, done, total)
	}
}

// set says how far a task has come. Another task gets a new bar.
func (p *progress) set(task, label string, done, total int64) {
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

func (p *progress) draw() {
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
	p.bar.Describe(words.Shorten(words.Visible(p.label), 40))
	_ = p.bar.Set64(p.done)
}

func (p *progress) clear() {
	if p.bar != nil {
		_, _ = io.WriteString(p.w, "\r\x1b[2K")
	}
}

// interrupt takes the bar off the screen while a message is written.
func (p *progress) interrupt(write func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
	write()
}

// finish removes the bar, before results are printed.
func (p *progress) finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
	if p.timer != nil {
		p.timer.Stop()
	}
	p.task, p.bar, p.timer = "", nil, nil
}
