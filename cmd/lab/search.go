package lab

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/optimal"
)

// addSearchFlags adds the flags of the commands that run the exact search.
func addSearchFlags(cmd *cobra.Command, options *optimal.Options) {
	addBytes(cmd, &options.Memory, "memory", "the most that the cache may take (default 2GiB)")
	cmd.Flags().StringVar(&options.State, "state", "",
		"keep the search's progress in this `folder`, and resume from it")
}

// search prepares the exact search, with progress, and runs a job on it. If that is
// interrupted or times out, it says what bounds were reached.
func (l *lab) search(
	ctx context.Context,
	w bench.Numberley,
	options optimal.Options,
	timeout time.Duration,
	job func(context.Context, *optimal.Search) error,
) error {
	if err := l.files.Reads("--state", optimal.StateFiles(options.State)...); err != nil {
		return err
	}
	options.Warn = l.fewNotes()
	options.Progress = func(p optimal.Progress) { l.progress.Set("search", bounds(p), int64(p.Done), int64(p.Steps)) }
	search, err := w.Search(options)
	if err != nil {
		return err
	}
	l.progress.Set("search", "finding the first bounds", 0, 1)
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	err = job(ctx, search)
	l.progress.Finish()
	if err == nil || ctx.Err() == nil {
		return err
	}
	l.say("the search did not finish, so no optimum is claimed; bounds: %s", bounds(search.Progress()))
	advice := "raise --timeout, or use --state so that a rerun resumes"
	if options.State != "" {
		before, gained := search.Saved()
		l.say("this run saved %s, and %s now holds %d", words.Count(gained, "subproblem"), options.State, before+gained)
		advice = "run it again to resume"
		if gained == 0 {
			advice = "it finished no subproblem, so a rerun would gain nothing unless you raise --timeout"
		}
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("timed out after %v: %s", timeout, advice)
	}
	return err
}

func bounds(p optimal.Progress) string {
	if p.Worst > 0 && p.Lower == 0 && p.Upper == 0 {
		return "the least worst case is at least " + words.Count(p.Worst, "guess")
	}
	what := "the least total is"
	if p.Worst > 0 {
		what = fmt.Sprintf("the secrets that need %d guesses are", p.Worst)
	}
	if p.Upper == 0 {
		return fmt.Sprintf("%s at least %d", what, p.Lower)
	}
	return fmt.Sprintf("%s between %d and %d", what, p.Lower, p.Upper)
}
