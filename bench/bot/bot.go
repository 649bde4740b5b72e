// Package bot makes a strategy of an outside program, in any language.
//
// One process serves a whole workload. The lab writes a question on a line of its
// standard input, and it answers with a line; docs/writing-a-strategy.md gives the
// protocol. Its answers go to the same referees as any other strategy's.
package bot

import (
	"io"
	"time"

	bucketsbench "github.com/puzzlelab/puzzlelab/bench/internal/buckets"
	hanoibench "github.com/puzzlelab/puzzlelab/bench/internal/hanoi"
	numberleybench "github.com/puzzlelab/puzzlelab/bench/internal/numberley"
	"github.com/puzzlelab/puzzlelab/bench/internal/session"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/strategies/buckets"
	"github.com/puzzlelab/puzzlelab/strategies/hanoi"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// DefaultTimeout lets a plain Python entropy bot work out its opening.
const DefaultTimeout = session.DefaultTimeout

// A Bot is a program and how to run it.
type Bot struct {
	Name    string
	Command []string      // the program and its arguments; no shell is involved
	Timeout time.Duration // for one answer; 0 means DefaultTimeout
	Log     io.Writer     // if set, it gets every line of the exchange

	// Waiting, if set, is told when an answer is slow to come.
	Waiting func(message string)
}

func (b Bot) outside() outside.Source {
	return outside.Source{Flag: outside.Bot, Name: b.Name, Words: b.Command,
		Settings: outside.Settings{Timeout: b.Timeout, Log: b.Log, Waiting: b.Waiting}}
}

// Guesser returns the bot as a strategy for Numberley.
func (b Bot) Guesser() guessers.Strategy { return numberleybench.Bot(b.outside()) }

// Hanoi returns the bot as a strategy for the Tower of Hanoi.
func (b Bot) Hanoi() hanoi.Strategy { return hanoibench.Bot(b.outside()) }

// Buckets returns the bot as a strategy for the two buckets.
func (b Bot) Buckets() buckets.Strategy { return bucketsbench.Bot(b.outside()) }
