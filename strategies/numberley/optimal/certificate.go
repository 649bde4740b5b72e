package optimal

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// The limits of cmd/checkproof.
const (
	maxCheckedCodes = 1 << 15
	maxCheckedBytes = 1 << 27
)

// Certifiable returns an error if a checker could not follow the search's proof.
func (s *Search) Certifiable() error {
	switch codes := s.rules.ForGuesses().Count(); {
	case s.options.Objective != LeastTotal:
		return errors.New("a certificate can only prove the least total of guesses")
	case s.options.MaxGuesses != 0:
		return errors.New("a certificate can only prove a total without a limit on guesses")
	case codes > maxCheckedCodes:
		return fmt.Errorf("a certificate is for games of up to %d codes that may be guessed, and this one has %d",
			maxCheckedCodes, codes)
	}
	return nil
}

// Certify writes a proof, as gzipped text, that a tree from Solve has the least total. It can be checked
// without trusting the search: docs/certificates.md gives the format.
func (s *Search) Certify(ctx context.Context, tree *numberley.Tree, to io.Writer) error {
	if err := s.Certifiable(); err != nil {
		return err
	}
	tree, total, err := s.playOut(ctx, tree, s.rules.Start())
	if err != nil {
		return err
	}
	var lines []string
	var play func(history numberley.History, tree *numberley.Tree)
	play = func(history numberley.History, tree *numberley.Tree) {
		lines = append(lines, fmt.Sprintf("%splay %s\n", spell(history), tree.Play))
		for _, branch := range tree.Branches {
			play(history.Then(tree.Play, branch.Reply), branch.Tree)
		}
	}
	play(nil, tree)
	plays := len(lines)
	bytes := len(s.claim(total)) + len(strings.Join(lines, ""))
	err = s.lemmas(ctx, total, func(l *lemma) error {
		lines = append(lines, fmt.Sprintf("%sneeds %d\n", spell(l.History), l.total))
		bytes += len(lines[len(lines)-1])
		if bytes >= maxCheckedBytes {
			return fmt.Errorf("the certificate would have over %d MiB of text, which is too much to check",
				maxCheckedBytes>>20)
		}
		return nil
	})
	if err != nil {
		return err
	}
	slices.Sort(lines[plays:]) // neighbours then share most of their histories, and pack well
	packed := gzip.NewWriter(to)
	_, err = io.WriteString(packed, s.claim(total)+strings.Join(lines, ""))
	return errors.Join(err, packed.Close())
}

func (s *Search) claim(total int) string {
	r, opening := s.rules, "any"
	repeats, leadingZero := "no repeats", "no leading zero"
	if r.Repeats {
		repeats = "repeats"
	}
	if r.LeadingZero {
		leadingZero = "leading zero"
	}
	if s.options.First != 0 {
		opening = s.options.First.String()
	}
	return fmt.Sprintf(
		"puzzlelab certificate 1: length %d, digits %x-%x, %s, %s, %s guesses, %s opening, least total %d\n",
		r.Length, r.Low, r.High, repeats, leadingZero, r.Guesses, opening, total)
}

func spell(history numberley.History) (text string) {
	for _, turn := range history {
		text += fmt.Sprintf("%s:%d-%d ", turn.Guess, turn.Reply.Common, turn.Reply.Placed)
	}
	return text
}
