package progress

import (
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
)

func TestAForecastTellsOnceOfALongJob(t *testing.T) {
	var told []time.Duration
	f := Forecast{Long: time.Minute, Tell: func(_ results.Key, left time.Duration) { told = append(told, left) }}
	for second := range int64(60) { // a short job, again and again
		f.Job(results.Key{}, second%5, 5, time.Unix(100*(second/5)+second%5, 0))
	}
	for name, instances := range map[string]int64{"short": 50, "long": 1004} {
		for done := range int64(10) {
			f.Job(results.Key{Strategy: name}, done, instances, time.Unix(done, 0))
		}
	}
	if len(told) != 1 || told[0] != 1000*time.Second {
		t.Error(told)
	}
}
