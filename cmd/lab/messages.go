package lab

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/cmd/lab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/outside"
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
func (l *lab) warnOf(jobs []harness.Job) {
	for _, job := range jobs {
		if job.Warning() != "" {
			l.say("%s; running it as asked", job.Warning())
		}
	}
}

// sayFailures names the first failure of each strategy, in full if the output does not. Of
// those that failed alike it only lists the fourth and later.
func (l *lab) sayFailures(doc *results.Document, full bool) {
	name := func(e results.Entry) string { return e.Strategy }
	unsure := lists.Where(doc.Results, func(e results.Entry) bool { return e.Review != nil && full })
	for _, e := range lists.FirstOfEach(unsure, name) {
		l.say("%s needs review, as %s", e.Strategy, strings.Join(e.Review, "; and as "))
	}
	worthSaying := lists.Where(doc.Results, func(e results.Entry) bool {
		return e.Failure != nil || e.NotRepeatable != "" && full
	})
	firsts := lists.FirstOfEach(worthSaying, name)
	for _, alike := range lists.GroupBy(firsts, func(e results.Entry) results.Status { return e.Status }) {
		for _, e := range alike[:min(len(alike), 3)] {
			switch {
			case e.Failure == nil:
				l.say("%s is not repeatable: %s", e.Strategy, e.NotRepeatable)
			case full:
				l.say("%s failed (%s)%s: %s", e.Strategy, e.Outcome(), e.Failure.On(), e.Failure.Details())
			default:
				l.say("%s failed (%s)", e.Strategy, e.Outcome())
			}
		}
		if len(alike) > 3 {
			l.say("the same holds for %s; --format json has the details", words.List(lists.Map(alike[3:], name)))
		}
	}
}

// watch returns the function that shows a run's progress. It suggests --sample once, if a
// program looks set to take minutes.
func (l *lab) watch(cmd *cobra.Command, strategies []outside.Spec) func(job results.Key, done, instances int64) {
	if len(strategies) == 0 || cmd.Flags().Changed("sample") {
		return l.progress.Job
	}
	// The first games of a player are fresh ones, and far slower than those that follow.
	forecast := progress.Forecast{Long: 2 * time.Minute, Few: 16, Tell: func(job results.Key, left time.Duration) {
		l.say("%s will take about %v more on %s; --sample 200 would estimate its mean much sooner",
			job.Strategy, left, job.Workload)
	}}
	return func(job results.Key, done, instances int64) {
		l.progress.Job(job, done, instances)
		if slices.ContainsFunc(strategies, func(s outside.Spec) bool { return s.Name == job.Strategy }) {
			forecast.Job(job, done, instances, time.Now())
		}
	}
}
