package coach

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

// quickGuesser names the best guesser that answers at once after a history. It goes
// by sizes and not by the clock, so that every machine gives the same advice.
func quickGuesser(w bench.Numberley, history numberley.History, candidates int) string {
	if tree := guessers.StoredTree(w.Setup(bench.Options{})); tree != nil && tree.Follow(history) != nil {
		return "optimal"
	}
	pairs := float64(candidates) * float64(w.Rules.Count())
	switch {
	case pairs <= 2e6:
		return "lookahead"
	case pairs <= 3e9, len(history) == 0 && pairs <= 2e10: // symmetry makes the first guesses cheap
		return "entropy"
	}
	return "first"
}

// QuickGuesser names the best guesser that plays a whole game at once.
func QuickGuesser(w bench.Numberley) string { return quickGuesser(w, nil, int(w.Rules.Count())) }

// goodGuess returns a good guess for a position, and who chose it.
func goodGuess(ctx context.Context, w bench.Numberley, p numberley.Position) (guess numberley.Code, by string, err error) {
	if len(p.History) == 0 && w.First != 0 {
		return w.First, "--first", nil
	}
	by = quickGuesser(w, p.History, len(p.Candidates))
	guess, err = guessers.Named(by).New(w.Setup(bench.Options{})).Guess(ctx, p)
	return guess, by, err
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

// fewListed is the most candidates that are listed unasked.
const fewListed = 20

// Advice is what follows from the turns of a game so far.
type Advice struct {
	Paragraphs []string       // for a person
	Fields     map[string]any // the same for a script
	Possible   bool           // some secret fits
	Won        bool

	position numberley.Position
	guess    numberley.Code
}

// Advise suggests the next guess or, if no secret fits the history, what may be wrong.
func Advise(ctx context.Context, w bench.Numberley, history numberley.History) (Advice, error) {
	p := positionAfter(w.Rules, history)
	a := Advice{position: p, Possible: len(p.Candidates) > 0}
	if !a.Possible {
		causes := diagnose(w, history)
		a.Paragraphs = append([]string{noNumberFits}, causes...)
		a.Fields = map[string]any{"possible": false, "candidates": 0, "reason": noNumberFits, "hints": causes}
		return a, nil
	}
	var by string
	var err error
	a.guess, a.Won = p.Candidates[0], isWon(p)
	if !a.Won {
		a.guess, by, err = goodGuess(ctx, w, p)
	}
	a.Paragraphs = []string{suggestion(p, a.guess, by)}
	a.Fields = map[string]any{"possible": true, "guess": a.guess, "candidates": len(p.Candidates), "strategy": by, "solved": a.Won}
	return a, err
}
