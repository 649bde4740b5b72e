package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/spf13/cobra"
)

// fewListed is the most candidates that are listed unasked.
const fewListed = 20

func (l *lab) assistCommand() *cobra.Command {
	var rules ruleFlags
	var format string
	cmd := &cobra.Command{
		Use:   "assist [GUESS:REPLY...]",
		Short: "Get guesses for a game that you are playing elsewhere",
		Long: `The lab suggests guesses, and you type the replies: 3-2, 3 2 or 32 (common, then placed), or 2A1B
or 2b1c (placed, then misplaced). Given the turns so far as arguments, it answers once and exits.
If no number fits, it says which reply may be wrong.`,
		Example: `  puzzlelab assist
  puzzlelab assist 1234:1-0 5678:2-1 --format json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			w, err := rules.workload(cmd)
			if err != nil {
				return err
			}
			if len(args) == 0 && format != "json" {
				return (&assistant{dialogue: l.newDialogue(), w: w}).converse(cmd.Context())
			}
			var history numberley.History
			for _, arg := range args {
				if len(history) > 0 && history[len(history)-1].Reply == w.Rules.Win() {
					return fmt.Errorf("%.40q comes after the game was won: leave it out", arg)
				}
				turn, err := parseTurn(arg, w, history)
				if err == nil && turn.Reply == noReply() {
					err = errors.New("it has no reply: write GUESS:REPLY, as in 1234:" + w.Notation.Format(numberley.Reply{Common: 1}))
				}
				if err != nil {
					return fmt.Errorf("%.40q: %w", arg, err)
				}
				history = append(history, turn)
			}
			if len(history) > 0 && w.First != 0 && history[0].Guess != w.First {
				return refuse(cmd, "to a game that opened otherwise", "first")
			}
			return l.assistOnce(cmd.Context(), w, history, format)
		},
	}
	addChoice(cmd, &format, "format", "json answers once", "table", "json")
	rules.add(cmd)
	return cmd
}

func positionAfter(rules numberley.Rules, history numberley.History) numberley.Position {
	p := rules.Start()
	for _, turn := range history {
		p = p.After(turn.Guess, turn.Reply)
	}
	return p
}

func isWon(p numberley.Position) bool {
	return len(p.History) > 0 && p.LastReply() == p.Rules.Win()
}

func (l *lab) assistOnce(ctx context.Context, w bench.Numberley, history numberley.History, format string) error {
	p := positionAfter(w.Rules, history)
	for _, turn := range history {
		if format != "json" {
			l.tell(echo(w.Notation, turn.Guess, turn.Reply))
		}
	}
	if len(p.Candidates) == 0 {
		causes := diagnose(w, history)
		if format == "json" {
			return cmp.Or(l.printJSON(map[string]any{"possible": false, "candidates": 0, "reason": noNumberFits, "hints": causes}), errVerdict)
		}
		l.tellAll(append([]string{noNumberFits}, causes...))
		return errVerdict
	}
	guess, by := p.Candidates[0], ""
	if !isWon(p) {
		var err error
		if guess, by, err = l.advise(ctx, w, p); err != nil {
			return err
		}
	}
	if format == "json" {
		return l.printJSON(map[string]any{"possible": true, "guess": guess, "candidates": len(p.Candidates), "strategy": by, "solved": isWon(p)})
	}
	l.tell(suggestion(p, guess, by))
	return nil
}

func (l *lab) tellAll(paragraphs []string) {
	for _, paragraph := range paragraphs {
		l.tell(paragraph)
	}
}

func suggestion(p numberley.Position, guess numberley.Code, by string) string {
	left := words.Count(len(p.Candidates), "candidate") + " left"
	switch {
	case isWon(p):
		return fmt.Sprintf("Solved: the secret is %s, found in %s.", p.Candidates[0], words.Count(len(p.History), "guess"))
	case len(p.Candidates) <= fewListed:
		left += ": " + listCodes(p.Candidates, fewListed)
	}
	return fmt.Sprintf("%s. Guess %s (chosen by %s).", left, guess, by)
}

// noReply marks a turn of which only the guess was typed.
func noReply() numberley.Reply { return numberley.Reply{Common: -1} }

// parseTurn reads a guess and, after a colon or a space, its reply.
func parseTurn(text string, w bench.Numberley, history numberley.History) (turn numberley.Turn, err error) {
	code, reply, found := strings.Cut(strings.Replace(text, "=", ":", 1), ":")
	if fields := strings.Fields(text); !found && len(fields) > 0 {
		code, fields = takeCode(fields, w.Rules.Length)
		reply = strings.Join(fields, " ")
	}
	if turn.Guess, err = parseGuess(strings.TrimSpace(code), w.Rules, history); err != nil || strings.TrimSpace(reply) == "" {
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
	if err = w.Rules.CheckReply(reply); err == nil {
		return reply, nil
	}
	err = fmt.Errorf("the reply %s cannot be: %w", strings.TrimSpace(text), err)
	if strings.ContainsAny(strings.ToLower(text), "abc") {
		return reply, err
	}
	if other := otherReading(w.Notation, reply); w.Rules.CheckReply(other) == nil {
		return reply, fmt.Errorf("%w; if your game counts bulls and cows, type it as %s, which is %s here", err, numberley.PlacedMisplaced.Format(other), other)
	}
	return reply, fmt.Errorf("%w; replies here are common-placed, so if your game counts bulls and cows, type them like 1A2B", err)
}
