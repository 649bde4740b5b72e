package bench

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"sync"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// The usual and the greatest limit on the turns of a game.
const (
	DefaultMaxTurns = 50
	mostTurns       = 1000
)

// Numberley is the workload of every secret under some rules.
type Numberley struct {
	Rules      numberley.Rules
	First      numberley.Code     // if not 0, the referee plays this opening for every guesser
	MaxGuesses int                // if not 0, the optimum is the best within this worst case
	MaxTurns   int                // a longer game is endless; 0 means DefaultMaxTurns
	Notation   numberley.Notation // how reports show replies
}

// Puzzle implements Workload.
func (Numberley) Puzzle() string { return results.Numberley }

// Params implements Workload.
func (w Numberley) Params() results.Params {
	r := w.Rules
	p := results.Params{
		Rules:   results.Rules{Length: r.Length, Digits: r.Digits(), Repeats: r.Repeats, LeadingZero: r.LeadingZero},
		Guesses: r.Guesses.String(), First: w.First.String(), MaxGuesses: w.MaxGuesses,
	}
	if w.MaxTurns != DefaultMaxTurns {
		p.MaxTurns = w.MaxTurns
	}
	return p
}

func numberleyOf(p results.Params) (w Numberley, err error) {
	w = Numberley{MaxGuesses: p.MaxGuesses, MaxTurns: p.MaxTurns}
	w.Rules = numberley.Rules{Length: p.Rules.Length, Repeats: p.Rules.Repeats, LeadingZero: p.Rules.LeadingZero}
	if w.Rules.Low, w.Rules.High, err = numberley.ParseDigits(p.Rules.Digits); err != nil {
		return w, err
	}
	if w.Rules.Guesses, err = numberley.ParsePolicy(p.Guesses); err == nil && p.First != "" {
		w.First, err = numberley.ParseCode(p.First)
	}
	return w, err
}

// settings returns the flags, without dashes, that turn the default into this
// workload. The first is always "rules=" and a preset's name.
func (w Numberley) settings() []string {
	r := w.Rules
	r.Guesses = numberley.Legal
	settings := []string{"rules=numberley", "length=" + strconv.Itoa(r.Length), "digits=" + r.Digits()}
	add := func(when bool, setting string) {
		if when {
			settings = append(settings, setting)
		}
	}
	add(r.Repeats, "repeats")
	add(r.LeadingZero, "leading-zero")
	for _, preset := range numberley.Presets() {
		if preset.Rules == r {
			settings = []string{"rules=" + preset.Name}
		}
	}
	add(w.Rules.Guesses != numberley.Legal, "guesses="+w.Rules.Guesses.String())
	add(w.First != 0, "first="+w.First.String())
	add(w.MaxGuesses != 0, "max-guesses="+strconv.Itoa(w.MaxGuesses))
	add(w.Params().MaxTurns != 0, "max-turns="+strconv.Itoa(w.MaxTurns))
	return settings
}

// Label implements Workload.
func (w Numberley) Label() string {
	label := strings.TrimPrefix(strings.Join(w.settings(), ","), "rules=")
	if rest, ok := strings.CutPrefix(label, "numberley,length="); ok {
		return "length=" + rest
	}
	return label
}

// Validate implements Workload.
func (w Numberley) Validate() error {
	if err := w.Rules.Playable(); err != nil {
		return err
	}
	if w.MaxTurns < 0 || w.MaxTurns > mostTurns || w.MaxGuesses < 0 {
		return fmt.Errorf("a limit of %d turns or %d guesses is out of range: use 1 to %d", w.MaxTurns, w.MaxGuesses, mostTurns)
	}
	if w.First != 0 {
		if err := w.Rules.CheckGuess(w.First, nil); err != nil {
			return fmt.Errorf("the opening %w", err)
		}
	}
	return nil
}

func (w Numberley) maxTurns() int { return cmp.Or(w.MaxGuesses, w.MaxTurns, DefaultMaxTurns) }

// Setup returns what a guesser for the workload is built with.
func (w Numberley) Setup(options Options) guessers.Setup {
	return guessers.Setup{Rules: w.Rules, First: w.First, MaxGuesses: w.MaxGuesses, Seed: options.Seed, Threads: options.threads()}
}

func (w Numberley) jobs(lineup Lineup, chosen selection) []Job {
	optimum := sync.OnceValues(w.storedOptimum)
	var jobs []Job
	for _, s := range lineup.Numberley {
		if chosen.admits(s.Name) {
			jobs = append(jobs, w.job(s, chosen.names(s.Name)))
			jobs[len(jobs)-1].optimum = optimum
		}
	}
	return jobs
}

func (w Numberley) job(s guessers.Strategy, named bool) Job {
	job, setup := newJob(w, s.Name, w.Rules.Count()), w.Setup(Options{})
	job.seeded, job.exhaustive = s.Seeded, s.Exhaustive
	if s.Stored != nil && s.Stored(setup) {
		job.entry.Kind = results.Replay
	}
	if s.Estimate != nil && s.Estimate(setup) > s.Limit {
		effort := fmt.Sprintf("scores about %.1e pairs (its limit is %.0e)", s.Estimate(setup), s.Limit)
		if s.Exhaustive {
			effort = fmt.Sprintf("needs an exact search here, of very roughly %.0e pairs", s.Estimate(setup))
		}
		if job.warning = s.Name + " " + effort; !named {
			job.warning = ""
			job.skip("it %s; name it in --strategy to run it", effort)
		}
	}
	job.referee = func(ctx context.Context, t *trial) error {
		_, err := w.referee(ctx, t, s)
		return err
	}
	job.describe = func(t *trial) (instance, command string) {
		instance = cmp.Or(numberley.Code(t.at.Load()), w.Rules.Secrets()[0]).String()
		args := append([]string{"puzzlelab", "solve", results.Numberley, instance}, t.flags(s.Name)...)
		for _, setting := range w.settings() {
			if setting != "rules=numberley" {
				args = append(args, "--"+strings.Replace(setting, "max-guesses", "max-turns", 1))
			}
		}
		if s.Seeded && t.Seed != 1 {
			args = append(args, "--seed="+strconv.FormatUint(t.Seed, 10))
		}
		return instance, words.Shell(args...)
	}
	return job
}

// storedOptimum replays the stored optimal strategy, if there is one.
func (w Numberley) storedOptimum() (proved, presumed *big.Int) {
	if tree := guessers.StoredTree(w.Setup(Options{})); tree != nil {
		if score, err := replay(tree, w.Rules.Secrets(), 1); err == nil {
			return score.Total, nil
		}
	}
	return nil, nil
}

// Tree returns a guesser's whole strategy, refereed. A verdict against it is a *Fault.
func (w Numberley) Tree(ctx context.Context, s guessers.Strategy, options Options) (*numberley.Tree, error) {
	if err := w.Validate(); err != nil {
		return nil, err
	}
	var tree *numberley.Tree
	t := newTrial(options)
	if options.Progress != nil {
		t.progress = func(done int64) { options.Progress(w.job(s, true).Key(), done, w.Rules.Count()) }
	}
	err := t.verdict(ctx, func(ctx context.Context, t *trial) (err error) {
		tree, err = w.referee(ctx, t, s)
		return err
	})
	if err != nil {
		return nil, err
	}
	return tree, nil
}

// Play has a guesser play one game, and calls each with every turn and the number
// of candidates after it. A verdict against the guesser is a *Fault.
func (w Numberley) Play(ctx context.Context, s guessers.Strategy, secret numberley.Code, options Options, each func(turn numberley.Turn, left int)) error {
	if err := cmp.Or(w.Validate(), w.Rules.CheckSecret(secret)); err != nil {
		return err
	}
	return newTrial(options).verdict(ctx, func(ctx context.Context, t *trial) error {
		g, err := w.hire(ctx, t, s)
		for p := w.Rules.Start(); err == nil; {
			var guess numberley.Code
			guess, err = g.Guess(ctx, new(positionCopies).of([]question{{position: p}})[0])
			if err = w.judge(p, guess, err); err != nil {
				break
			}
			p = p.After(guess, numberley.Score(secret, guess))
			if each(p.History[len(p.History)-1], len(p.Candidates)); guess == secret {
				break
			}
			err = w.checkLength(p)
		}
		return err
	})
}
