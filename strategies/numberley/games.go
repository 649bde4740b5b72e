package numberley

import (
	"fmt"
	"strings"
)

// AppendGames appends a games file to b: a line for each secret, with its guesses
// separated by commas.
func (t *Tree) AppendGames(b []byte, secrets []Code) []byte {
	for _, secret := range secrets {
		for i, guess := range t.Game(secret) {
			if i > 0 {
				b = append(b, ',')
			}
			b = append(b, guess.String()...)
		}
		b = append(b, '\n')
	}
	return b
}

// ParseGames rebuilds a tree from exactly what [Tree.AppendGames] wrote. It
// applies no rules. For files that people have made or edited, use the reader in
// package bench.
func ParseGames(text string) (*Tree, error) {
	tree := new(Tree)
	var game []Code
	for line := range strings.Lines(text) {
		game = game[:0]
		for field := range strings.SplitSeq(line, ",") {
			guess, err := ParseCode(field)
			if err != nil {
				return nil, err
			}
			game = append(game, guess)
		}
		if _, ok := tree.Add(game); !ok {
			return nil, fmt.Errorf("the game %s contradicts an earlier one", strings.TrimSpace(line))
		}
	}
	return tree, nil
}
