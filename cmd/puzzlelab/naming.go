package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// An outsider is a bot or a games file.
type outsider struct {
	flag  string // "bot" or "games"
	name  string
	named bool     // by the user
	words []string // the command, or the file
}

var notInNames = regexp.MustCompile(`[^\pL\pN_.-]+`)

// cutName splits "name=rest". It leaves alone an = that belongs to a path or an argument.
func cutName(spec string) (name, rest string, err error) {
	name, rest, found := strings.Cut(spec, "=")
	if !found || strings.ContainsAny(name, ` /\'"`) {
		return "", spec, nil
	}
	if name == "" || notInNames.MatchString(name) {
		return "", "", fmt.Errorf("the name %q may have only letters, digits and _.-", name)
	}
	return name, rest, nil
}

// script returns which word names the program best: the first file after an
// interpreter, or else the first word.
func (o outsider) script() int {
	if strings.HasPrefix(o.words[0], "./") || filepath.Ext(o.words[0]) == ".py" {
		return 0
	}
	for i, word := range o.words {
		switch {
		case word == "-c" || word == "-e": // the program's own text follows
			return 0
		case i > 0 && !strings.HasPrefix(word, "-") && strings.ContainsAny(word, `./\`):
			return i
		}
	}
	return 0
}

// names returns ever longer names for an outsider: from its file, then with the
// folders above it, then with its arguments.
func (o outsider) names() []string {
	at := o.script()
	path, err := filepath.Abs(o.words[at])
	if err != nil {
		path = o.words[at]
	}
	tidy := func(s string) string { return cmp.Or(strings.Trim(notInNames.ReplaceAllString(s, "_"), "_."), o.flag) }
	parts := strings.Split(strings.TrimSuffix(filepath.ToSlash(path), filepath.Ext(path)), "/")
	var names []string
	for i := range slices.Backward(parts) {
		names = append(names, tidy(strings.Join(parts[i:], "-")))
	}
	return append(names, tidy(strings.Join(append([]string{filepath.Base(path)}, o.words[at+1:]...), "-")))
}

// nameOutsiders gives each outsider without a name the shortest one that sets it
// apart from those of the same file name, and checks that no name is taken twice.
func nameOutsiders(outsiders []outsider, builtIn []string) error {
	for i := range outsiders {
		o := &outsiders[i]
		if o.named {
			continue
		}
		names := o.names()
		distinct := slices.IndexFunc(names, func(name string) bool {
			return !slices.ContainsFunc(outsiders, func(other outsider) bool {
				return !other.named && !slices.Equal(other.words, o.words) && slices.Contains(other.names(), name)
			})
		})
		if o.name = names[max(distinct, 0)]; slices.Contains(builtIn, o.name) {
			o.name += "-" + o.flag
		}
	}
	for i, o := range outsiders {
		if slices.Contains(builtIn, o.name) {
			return fmt.Errorf("the name %q belongs to a built-in strategy: choose another in --%s 'name=…'", o.name, o.flag)
		}
		if slices.ContainsFunc(outsiders[:i], func(other outsider) bool { return other.name == o.name }) {
			return fmt.Errorf("the name %q is a duplicate: give each its own with --%s 'name=…'", o.name, o.flag)
		}
	}
	return nil
}
