package outside

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
)

var notInNames = lazy.Regexp(`[^\pL\pN_.-]+`)

// script returns which word names the program best: the first file after an
// interpreter, or else the first word.
func (s Spec) script() int {
	if s.Kind == Function || strings.HasPrefix(s.Words[0], "./") || filepath.Ext(s.Words[0]) == ".py" {
		return 0
	}
	for i, word := range s.Words {
		switch {
		case word == "-c" || word == "-e": // the program's own text follows
			return 0
		case i > 0 && !strings.HasPrefix(word, "-") && strings.ContainsAny(word, `./\`):
			return i
		}
	}
	return 0
}

// Script returns the file that an interpreter is given to run, or else the first word.
func (s Spec) Script() string { return s.Words[s.script()] }

// names returns ever longer names for the strategy: from its file, then with the
// folders above it, then with its arguments.
func (s Spec) names() []string {
	at := s.script()
	path, err := filepath.Abs(s.Words[at])
	if err != nil {
		path = s.Words[at]
	}
	tidy := func(name string) string {
		return cmp.Or(strings.Trim(notInNames().ReplaceAllString(name, "_"), "_."), string(s.Kind))
	}
	parts := strings.Split(strings.TrimSuffix(filepath.ToSlash(path), filepath.Ext(path)), "/")
	var names []string
	for i := range slices.Backward(parts) {
		names = append(names, tidy(strings.Join(parts[i:], "-")))
	}
	return append(names, tidy(strings.Join(append([]string{filepath.Base(path)}, s.Words[at+1:]...), "-")))
}

// Name gives each strategy without a name the shortest one that sets it
// apart from those of the same file name, and checks that no name is taken twice.
func Name(strategies []Spec, builtIn []string) error {
	for i := range strategies {
		s := &strategies[i]
		if s.isNamed {
			continue
		}
		names := s.names()
		distinct := slices.IndexFunc(names, func(name string) bool {
			return !slices.ContainsFunc(strategies, func(other Spec) bool {
				return !other.isNamed && !slices.Equal(other.Words, s.Words) && slices.Contains(other.names(), name)
			})
		})
		s.Name = names[max(distinct, 0)]
		if slices.Contains(builtIn, s.Name) {
			s.Name += "-" + string(s.Kind)
		}
	}
	for i, s := range strategies {
		if slices.Contains(builtIn, s.Name) {
			return fmt.Errorf("the name %q belongs to a built-in strategy: choose another in --%s 'name=…'",
				s.Name, s.Kind)
		}
		if slices.ContainsFunc(strategies[:i], func(other Spec) bool { return other.Name == s.Name }) {
			return fmt.Errorf("the name %q is a duplicate: give each its own with --%s 'name=…'", s.Name, s.Kind)
		}
	}
	return nil
}
