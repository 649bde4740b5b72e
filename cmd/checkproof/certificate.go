package main

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
)

// The limits on the text of a certificate, and on one of its lines.
const (
	maxBytes = 1 << 27
	maxLine  = 999
)

// A certificate claims that a strategy reaches a total of guesses, and that none has a lower one.
type certificate struct {
	*game
	description string // of the game, in the claim's words
	opening     string // that all strategies in question have, or "any"
	total       int

	plays  map[string]string // the strategy's guess after each history
	lemmas []lemma
}

// A lemma says that no strategy finds all the secrets that fit a history in fewer guesses than it needs.
type lemma struct {
	history string
	needs   int
}

var (
	claimPattern = regexp.MustCompile(`^puzzlelab certificate 1: (?P<description>` +
		`length (?P<length>[1-9]|1[0-5]), ` +
		`digits (?P<low>[\da-f])-(?P<high>[\da-f]), ` +
		`(?P<noRepeats>no )?repeats, ` +
		`(?P<noLeadingZero>no )?leading zero, ` +
		`(?P<policy>legal|any-lead|any|consistent) guesses, ` +
		`(?P<opening>[\da-f]+|any) opening), ` +
		`least total (?P<total>\d{1,9})\r?\n`)

	// Its groups are a history, and then a guess or a total.
	statementPattern = regexp.MustCompile(`^((?:[\da-f]+:\d\d?-\d\d? )*)` +
		`(?:play ([\da-f]+)|needs ([1-9]\d{0,8}))\r?\n?$`)
)

// open reads the certificate that a command line names.
func open(args []string) (*certificate, error) {
	if len(args) != 1 || strings.HasPrefix(args[0], "-") {
		return nil, errors.New("give one file from `puzzlelab optimize --certificate`, as in `checkproof proof.gz`")
	}
	file, err := os.Open(args[0])
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("it is not gzipped, or is cut off: %w", err)
	}
	text, err := io.ReadAll(io.LimitReader(unpacked, maxBytes))
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	if len(text) == maxBytes {
		return nil, fmt.Errorf("it is too long: the limit is %d MiB of text", maxBytes>>20)
	}
	return parse(string(text))
}

func parse(text string) (*certificate, error) {
	claim := claimPattern.FindStringSubmatch(text)
	if claim == nil {
		return nil, fmt.Errorf("it does not start with a claim in format 1, but with %.150q", text)
	}
	part := func(name string) string { return claim[claimPattern.SubexpIndex(name)] }
	g, err := newGame(rules{
		length:      parseNumber(part("length")),
		low:         parseDigits(part("low"))[0],
		high:        parseDigits(part("high"))[0],
		repeats:     part("noRepeats") == "",
		leadingZero: part("noLeadingZero") == "",
		policy:      part("policy"),
	})
	if err != nil {
		return nil, err
	}
	c := &certificate{
		game:        g,
		description: part("description"),
		opening:     part("opening"),
		total:       parseNumber(part("total")),
		plays:       map[string]string{},
	}
	return c, c.parseStatements(text[len(claim[0]):])
}

// parseStatements reads the lines after the claim. A history may have one play and one lemma.
func (c *certificate) parseStatements(text string) error {
	hasLemma := map[string]bool{}
	number := 1
	for line := range strings.Lines(text) {
		number++
		history, guess, needs := parseStatement(line)
		switch {
		case guess != "" && c.plays[history] == "":
			c.plays[history] = guess
		case needs != "" && !hasLemma[history]:
			hasLemma[history] = true
			c.lemmas = append(c.lemmas, lemma{history, parseNumber(needs)})
		default:
			return fmt.Errorf("line %d is not a new play or lemma: %.60q", number, line)
		}
	}
	return nil
}

// parseStatement returns the parts of a line. All are empty if it is neither a play nor a lemma.
func parseStatement(line string) (history, guess, needs string) {
	if len(line) > maxLine {
		return "", "", ""
	}
	parts := statementPattern.FindStringSubmatch(line)
	if parts == nil {
		return "", "", ""
	}
	return parts[1], parts[2], parts[3]
}

// parseNumber reads text that a pattern has shown to be a small number.
func parseNumber(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
