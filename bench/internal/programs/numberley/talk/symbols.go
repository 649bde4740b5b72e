package talk

import (
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// This file finds the letters or words that a player has in place of digits.

const colourNames = `(?i:red|green|blue|yellow|orange|purple|white|black|pink|brown|` +
	`cyan|magenta|gr[ae]y|violet|indigo|silver|gold)`

// A style is a way to write a code without digits.
type style struct{ code, symbol *regexp.Regexp }

func styles(length int) []style {
	return lists.Map([][]string{
		{colourNames, `[^\pL\d\n]+`},
		{`[A-Z]`, ""}, {`[A-Za-z]`, `[ \t,'"|\[\]]+`, `\.`, `-`}, {`[a-h]`, ""}, {`[rgbyopwkcmv]`, ""},
		{`[A-Za-z]+`, `['"]?, ?['"]?`},
	}, func(parts []string) style {
		return style{
			regexp.MustCompile(`\b(?:` + joined(parts[0], length, parts[1:]...) + `)\b`), regexp.MustCompile(parts[0]),
		}
	})
}

// MayHaveLetters reports whether some output could hold a code of letters or words.
func MayHaveLetters(text string, r numberley.Rules) bool {
	return r.Length > 1 && slices.ContainsFunc(styles(r.Length), func(s style) bool { return s.code.MatchString(text) })
}

// SymbolsIn returns a value for --symbols, or "", from the turns of a game in which no symbol was ever right. A
// player that heeds its replies has then used them all.
func SymbolsIn(turns []string, r numberley.Rules) string {
	for _, s := range styles(r.Length) {
		var all, last []string
		for _, turn := range turns {
			// What stands in every turn is a prompt.
			codes := lists.Where(s.code.FindAllString(turn, 64), func(code string) bool {
				return slices.ContainsFunc(turns, func(other string) bool { return !strings.Contains(other, code) })
			})
			all = append(all, codes...)
			last = append(last, codes[max(len(codes)-1, 0):]...)
		}
		for _, codes := range [][]string{last, all} {
			symbols := s.symbol.FindAllString(strings.Join(codes, " "), -1)
			if slices.ContainsFunc(symbols, func(symbol string) bool { return len(symbol) > 1 }) {
				symbols = lists.Map(symbols, strings.ToLower)
			}
			symbols = slices.Compact(slices.Sorted(slices.Values(symbols)))
			if len(symbols) != r.High-r.Low+1 {
				continue
			}
			if letters := strings.Join(symbols, ""); len(letters) == len(symbols) {
				return letters
			}
			return strings.Join(symbols, ",")
		}
	}
	return ""
}
