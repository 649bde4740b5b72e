package numberley

import (
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/reports/internal/view"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

func builtIn() (all []view.About) {
	for _, s := range guessers.Strategies() {
		all = append(all, view.About{Name: s.Name, Text: s.About})
	}
	// These get the clearest colours, in this order.
	clearest := []string{"entropy", "minimax", "optimal", "expected-size", "most-parts", "lookahead"}
	place := func(a view.About) int { return slices.Index(append(clearest, a.Name), a.Name) }
	slices.SortStableFunc(all, func(a, b view.About) int { return place(a) - place(b) })
	return append(all,
		view.About{Name: "best-found", Text: "Plays the best strategy that a search found in its time."},
		view.About{Name: "fewest-at-worst", Text: "Has the least worst case, and the fewest secrets that need it."})
}

func meanings() map[string]string {
	return map[string]string{
		"total": "The guesses for all secrets together, the winning ones included.",
		"mean":  "The guesses for a secret, on average.",
		"sd":    "The standard deviation of that number.",
		"worst": "The most guesses that any secret takes.",
		"opens": "The first guess.",
		"work": "The pairs of codes that it compares, which are the same on every machine. " +
			"k is a thousand, M a million and G a billion.",
	}
}

func rules(s *view.Section) []string {
	r := s.First().Params.Rules
	kind := "different digits"
	digits := strings.Replace(r.Digits, "-", " to ", 1)
	if r.Repeats {
		kind = "digits, which may repeat,"
	}
	secret := fmt.Sprintf("The secret is a code of %d %s from %s", r.Length, kind, digits)
	if r.Length == 1 {
		secret = "The secret is one digit from " + digits
	}
	if !r.LeadingZero && strings.HasPrefix(r.Digits, "0") {
		secret += ", and does not start with 0"
	}
	return []string{secret + ". The aim is to find it in few guesses.", explainReplies(s)}
}

// placedMisplaced reports whether the section's readers write a reply as 2A1B.
func placedMisplaced(s *view.Section) bool {
	return slices.ContainsFunc(s.All(), func(r *view.Result) bool {
		return r.Detail != nil && r.Detail.PlacedMisplaced
	})
}

func explainReplies(s *view.Section) string {
	switch short := s.First().Params.Rules.Length < 4; {
	case placedMisplaced(s) && short:
		return "Each guess gets a reply such as 1A0B: " +
			"one digit is in the right place, and no more are in the wrong place."
	case placedMisplaced(s):
		return "Each guess gets a reply such as 2A1B: " +
			"two digits are in the right place, and one more is in the wrong place."
	case short:
		return "Each guess gets a reply such as 1-1: " +
			"one of its digits is in the secret, and that one is in the right place."
	}
	return "Each guess gets a reply such as 3-2: " +
		"three of its digits are in the secret, and two of those are in the right place."
}
