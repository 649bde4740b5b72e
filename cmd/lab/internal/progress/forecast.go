package progress

import (
	"sync"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

// observed is how long a job is watched before its pace is trusted.
const observed = 3 * time.Second

// A Forecast tells of the first job that, at its pace so far, has a long time to go.
type Forecast struct {
	Long time.Duration
	Few  int64 // the pace of so many instances says nothing yet
	Tell func(job results.Key, left time.Duration)

	mu    sync.Mutex
	job   results.Key
	began time.Time // when its first instances were done, so that starting does not count
	first int64     // how many those were
	told  bool
}

// Job is told how many of a job's instances are done at some time.
func (f *Forecast) Job(job results.Key, done, instances int64, now time.Time) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if job != f.job || f.first == 0 || done < f.first { // the same job may be run again
		f.job, f.began, f.first = job, now, done
	}
	if spent := now.Sub(f.began); !f.told && spent >= observed && done > f.first+f.Few {
		left := time.Duration(float64(spent) * float64(instances-done) / float64(done-f.first))
		f.told = left > f.Long
		if f.told {
			f.Tell(job, left.Round(10*time.Second))
		}
	}
}
