package bench

import (
	"runtime"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

// A stopwatch adds up the stretches in which only the strategy works. CPU time and
// allocation are the whole process's, so nothing else may run meanwhile.
type stopwatch struct {
	sample   results.Sample
	wallOnly bool // the strategy is another process
	began    time.Time
}

func (s *stopwatch) start() {
	if !s.wallOnly {
		s.sample.Bytes -= allocated()
		s.sample.CPU -= cpuTime()
	}
	s.began = time.Now()
}

func (s *stopwatch) stop() {
	s.sample.Wall += time.Since(s.began)
	if !s.wallOnly {
		s.sample.CPU += cpuTime()
		s.sample.Bytes += allocated()
	}
}

// discount takes off a stretch, begun at the given time, in which the referee
// worked alone and allocated nothing. It is far cheaper than stop and start.
func (s *stopwatch) discount(since time.Time) {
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
