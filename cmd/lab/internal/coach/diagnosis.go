package coach

import (
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

const noNumberFits = "No number fits all the replies."

// diagnose returns the likely causes of a history that no secret fits, most likely
// first: the other way of counting, other rules, and one wrong reply.
func diagnose(w bench.Numberley, history numberley.History) (causes []string) {
	fitting := func(rules numberley.Rules, history numberley.History) string {
		if rules.Playable() != nil {
			return ""
		}
		if candidates := positionAfter(rules, history).Candidates; len(candidates) > 0 {
			return words.Count(len(candidates), "number") + " (" + listCodes(candidates, 3) + ")"
		}
		return ""
	}

	reread := slices.Clone(history)
	var retyped []string
	for i, turn := range history {
		reread[i].Reply = otherReading(w.Notation, turn.Reply)
		retyped = append(retyped, turn.Guess.String()+":"+numberley.PlacedMisplaced.Format(reread[i].Reply))
	}
	if fit := fitting(w.Rules, reread); fit != "" {
		convention := "bulls and cows (placed, then misplaced)"
		if w.Notation == numberley.PlacedMisplaced {
			convention = "common-placed"
		}
		causes = append(causes,
			fmt.Sprintf("If your game's replies are %s, that leaves %s. Enter them as %s.",
				convention, fit, strings.Join(retyped, " ")))
	}

	zero, repeats, both := w.Rules, w.Rules, w.Rules
	zero.LeadingZero, repeats.Repeats, both.LeadingZero, both.Repeats = true, true, true, true
	withZero := fitting(zero, history)
	withRepeats := fitting(repeats, history)
	if withZero != "" {
		causes = append(causes, "If the secret may have a leading zero, that leaves "+withZero+". Use --leading-zero.")
	}
	if withRepeats != "" {
		causes = append(causes, "If the secret may repeat a digit, that leaves "+withRepeats+". Use --repeats.")
	}
	if fit := fitting(both, history); fit != "" && withZero+withRepeats == "" {
		causes = append(causes,
			"If the secret may have both a leading zero and repeats, that leaves "+fit+
				". Use --leading-zero --repeats.")
	}
	return append(causes, singleMistakes(w, history)...)
}

// otherReading takes the two numbers that a person typed in the other convention.
func otherReading(n numberley.Notation, r numberley.Reply) numberley.Reply {
	if n == numberley.PlacedMisplaced {
		return numberley.Reply{Common: r.Placed, Placed: r.Common - r.Placed}
	}
	return numberley.Reply{Common: r.Common + r.Placed, Placed: r.Common}
}

// singleMistakes says which replies, changed alone, would let some secret fit.
func singleMistakes(w bench.Numberley, history numberley.History) (lines []string) {
	for i, turn := range history {
		var replies []numberley.Reply
		for _, secret := range positionAfter(w.Rules, slices.Concat(history[:i], history[i+1:])).Candidates {
			reply := numberley.Score(secret, turn.Guess)
			if reply != w.Rules.Win() || i == len(history)-1 {
				replies = lists.AppendNew(replies, reply)
			}
		}
		slices.SortFunc(replies, numberley.Reply.Compare)
		if written := lists.Map(replies, w.Notation.Format); len(written) > 0 {
			lines = append(lines,
				fmt.Sprintf("Reply %d (%s got %s), changed alone, would fit as: %s.",
					i+1, turn.Guess, w.Notation.Format(turn.Reply), strings.Join(written, ", ")))
		}
	}
	if lines == nil {
		return []string{"No single reply, changed alone, would resolve it."}
	}
	return lines
}
