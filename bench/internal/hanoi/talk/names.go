package talk

import (
	"slices"
	"strings"
)

// UsualNames returns the usual ways to name some pegs, the source first and the target last.
func UsualNames(pegs int) (usual [][]string) {
	for _, all := range []string{
		"A B C D E F G H I J K L M N O P", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16",
		"0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "a b c d e f g h i j k l m n o p",
	} {
		names := strings.Fields(all)[:pegs]
		usual = append(usual, names, slices.Concat(names[:1], names[2:], names[1:2])) // the target may be the second
	}
	return usual
}

// PrintedNames returns every way to name three pegs by the first words that occur several times.
func PrintedNames(text string, pegs int) (triples [][]string) {
	var repeated []string
	counts := map[string]int{}
	for _, word := range wordsOf(text) {
		counts[word]++
		if counts[word] == 3 && len(repeated) < 16 && pegs == 3 {
			repeated = append(repeated, word)
		}
	}
	for _, source := range repeated {
		for _, spare := range repeated {
			for _, target := range repeated {
				if source != spare && spare != target && target != source {
					triples = append(triples, []string{source, spare, target})
				}
			}
		}
	}
	return triples
}
