package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// say writes a message to standard error.
func (l *lab) say(format string, args ...any) {
	l.progress.Interrupt(func() {
		_, _ = fmt.Fprintln(l.stderr, "puzzlelab: "+words.VisibleLines(fmt.Sprintf(format, args...)))
	})
}

func (l *lab) note(message string) { l.say("%s", message) }

// fewNotes returns a note that falls silent after three messages.
func (l *lab) fewNotes() func(message string) {
	said := 0
	return func(message string) {
		said++
		if said == 3 {
			message += " (any more like this are not shown)"
		}
		if said <= 3 {
			l.note(message)
		}
	}
}

// warnOf says which jobs run past their limits.
func (l *lab) warnOf(jobs []bench.Job) {
	for _, job := range jobs {
		if job.Warning() != "" {
			l.say("%s; running it as asked", job.Warning())
		}
	}
}

// sayFailures names the first failure of each strategy, in full if the output does not.
func (l *lab) sayFailures(doc *results.Document, full bool) {
	said := map[string]bool{}
	for _, e := range doc.Results {
		switch {
		case said[e.Strategy]:
			continue
		case e.Failure != nil && full:
			l.say("%s failed (%s)%s: %s", e.Strategy, e.Outcome(), e.Failure.On(), e.Failure.Details())
		case e.Failure != nil:
			l.say("%s failed (%s)", e.Strategy, e.Outcome())
		case e.NotRepeatable != "" && full:
			l.say("%s is not repeatable: %s", e.Strategy, e.NotRepeatable)
		default:
			continue
		}
		said[e.Strategy] = true
	}
}

// watch returns the function that shows a run's progress. It suggests --sample once, if a
// program looks set to take minutes.
func (l *lab) watch(cmd *cobra.Command, strategies []outside.Strategy) func(job results.Key, done, instances int64) {
	if len(strategies) == 0 || cmd.Flags().Changed("sample") {
		return l.progress.Job
	}
	forecast := progress.Forecast{Long: 2 * time.Minute, Tell: func(job results.Key, left time.Duration) {
		l.say("%s will take about %v more on %s; --sample 200 would estimate its mean much sooner", job.Strategy, left, job.Workload)
	}}
	return func(job results.Key, done, instances int64) {
		l.progress.Job(job, done, instances)
		if slices.ContainsFunc(strategies, func(s outside.Strategy) bool { return s.Name == job.Strategy }) {
			forecast.Job(job, done, instances, time.Now())
		}
	}
}
