package outside

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// Values are what the words of a template stand for.
type Values map[string]string

var templateWord = lazy.Regexp(`\{[^{}\s]*\}`)

// Fill replaces the words that it knows, and leaves all other braces as they are.
func (v Values) Fill(template string) string {
	if !strings.Contains(template, "{") {
		return template
	}
	return templateWord().ReplaceAllStringFunc(template, func(word string) string {
		if value, ok := v[word[1:len(word)-1]]; ok {
			return value
		}
		return word
	})
}

// Line is Fill for what a player reads: it turns \n into a newline, and ends with one.
func (v Values) Line(template string) string {
	return strings.ReplaceAll(v.Fill(template), `\n`, "\n") + "\n"
}

// Check returns an error if the template of a flag has a word that is not among the values.
func (v Values) Check(flag string, template *string) error {
	if template == nil {
		return nil
	}
	for _, word := range templateWord().FindAllString(*template, -1) {
		if _, ok := v[word[1:len(word)-1]]; !ok && len(word) > 2 {
			return fmt.Errorf("--%s: %w", flag, words.Unknown("word", word[1:len(word)-1], slices.Sorted(maps.Keys(v))))
		}
	}
	return nil
}
