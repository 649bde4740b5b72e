package harness

import (
	"runtime"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

// A Stopwatch adds up the stretches in which only the strategy works. CPU time and
// allocation are the whole process's, so nothing else may run meanwhile.
type Stopwatch struct {
	sample   results.Sample
	wallOnly bool // the strategy is another process
	began    time.Time
}

// Start begins a stretch.
func (s *Stopwatch) Start() {
	if !s.wallOnly {
		s.sample.Bytes -= allocated()
		s.sample.CPU -= cpuTime()
	}
	s.began = time.Now()
}

// Stop ends it.
func (s *Stopwatch) Stop() {
	s.sample.Wall += time.Since(s.began)
	if !s.wallOnly {
		s.sample.CPU += cpuTime()
		s.sample.Bytes += allocated()
	}
}

// Discount takes off a stretch, begun at the given time, in which the referee
// worked alone and allocated nothing. It is far cheaper than Stop and Start.
func (s *Stopwatch) Discount(since time.Time) {
	spent := time.Since(since)
	s.sample.Wall -= spent
	if !s.wallOnly {
		s.sample.CPU -= spent
	}
}

func allocated() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.TotalAlloc)
}
