package coach

import (
	"errors"
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// WithRuleHint adds to an error about a code the flag that would allow the code.
func WithRuleHint(err error, text string, r numberley.Rules) error {
	zero, repeats := r, r
	zero.LeadingZero, repeats.Repeats = true, true
	switch code, parseErr := numberley.ParseCode(text); {
	case parseErr != nil || r.CheckSecret(code) == nil:
	case zero.CheckSecret(code) == nil:
		return fmt.Errorf("%w (--leading-zero allows it)", err)
	case repeats.CheckSecret(code) == nil:
		return fmt.Errorf("%w (--repeats allows it)", err)
	case code.Len() != r.Length:
		return fmt.Errorf("%w (--length changes that)", err)
	}
	return err
}

// ParseSecret reads a secret, and says which flag would allow one that the rules refuse.
func ParseSecret(text string, r numberley.Rules) (numberley.Code, error) {
	secret, err := r.ParseSecret(text)
	if err != nil {
		return 0, fmt.Errorf("the secret %w", WithRuleHint(err, text, r))
	}
	return secret, nil
}

// ParseGuess does the same for a guess.
func ParseGuess(text string, r numberley.Rules, history numberley.History) (numberley.Code, error) {
	guess, err := r.ParseGuess(text, history)
	if err != nil {
		return 0, fmt.Errorf("the guess %w", WithRuleHint(err, text, r))
	}
	return guess, nil
}

// TakeCode takes a code off the front of some words: one word or, if it was typed
// as 5 0 8 1, a word for each digit.
func TakeCode(fields []string, length int) (code string, rest []string) {
	if len(fields) >= length && len(strings.Join(fields[:length], "")) == length {
		return strings.Join(fields[:length], ""), fields[length:]
	}
	return fields[0], fields[1:]
}

// noReply marks a turn of which only the guess was typed.
func noReply() numberley.Reply { return numberley.Reply{Common: -1} }

// parseTurn reads a guess and, after a colon or a space, its reply.
func parseTurn(text string, w bench.Numberley, history numberley.History) (turn numberley.Turn, err error) {
	code, reply, found := strings.Cut(strings.Replace(text, "=", ":", 1), ":")
	if fields := strings.Fields(text); !found && len(fields) > 0 {
		code, fields = TakeCode(fields, w.Rules.Length)
		reply = strings.Join(fields, " ")
	}
	turn.Guess, err = ParseGuess(strings.TrimSpace(code), w.Rules, history)
	if err != nil || strings.TrimSpace(reply) == "" {
		turn.Reply = noReply()
		return turn, err
	}
	turn.Reply, err = parseReply(reply, w)
	return turn, err
}

// parseReply reads a reply, and explains one that cannot be.
func parseReply(text string, w bench.Numberley) (numberley.Reply, error) {
	reply, err := w.Notation.Parse(text)
	if err != nil {
		return reply, err
	}
	err = w.Rules.CheckReply(reply)
	if err == nil {
		return reply, nil
	}
	err = fmt.Errorf("the reply %s cannot be: %w", strings.TrimSpace(text), err)
	if strings.ContainsAny(strings.ToLower(text), "abc") {
		return reply, err
	}
	if other := otherReading(w.Notation, reply); w.Rules.CheckReply(other) == nil {
		return reply, fmt.Errorf("%w; if your game counts bulls and cows, type it as %s, which is %s here",
			err, numberley.PlacedMisplaced.Format(other), other)
	}
	return reply, fmt.Errorf(
		"%w; replies here are common-placed, so if your game counts bulls and cows, type them like 1A2B", err)
}

// ParseHistory reads the turns of a game so far, each as GUESS:REPLY.
func ParseHistory(turns []string, w bench.Numberley) (history numberley.History, err error) {
	for _, text := range turns {
		if len(history) > 0 && history[len(history)-1].Reply == w.Rules.Win() {
			return nil, fmt.Errorf("%.40q comes after the game was won: leave it out", text)
		}
		turn, err := parseTurn(text, w, history)
		if err == nil && turn.Reply == noReply() {
			err = errors.New(
				"it has no reply: write GUESS:REPLY, as in 1234:" + w.Notation.Format(numberley.Reply{Common: 1}))
		}
		if err != nil {
			return nil, fmt.Errorf("%.40q: %w", text, err)
		}
		history = append(history, turn)
	}
	return history, nil
}
