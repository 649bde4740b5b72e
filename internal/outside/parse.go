package outside

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/puzzlelab/puzzlelab/internal/process"
)

// Parse reads the value of one of the flags: a command or a file, with or without
// "name=" before it.
func Parse(flag Kind, value string) (Spec, error) {
	if _, err := os.Stat(value); err == nil && flag == Games {
		return Spec{Kind: flag, Words: []string{value}}, nil
	}
	if flag == Score {
		return parseScore(value), nil
	}
	name, rest, err := cutName(value)
	s := Spec{Kind: flag, Name: name, isNamed: name != "", Words: []string{rest}}
	if err == nil && flag == Function {
		s.Words, err = cutFunction(rest)
	} else if err == nil && flag != Games {
		if runtime.GOOS == "windows" {
			rest = strings.ReplaceAll(rest, `\`, "/") // a separator there, not an escape
		}
		s.Words, err = shellquote.Split(rest)
	}
	if err == nil && (len(s.Words) == 0 || s.Words[0] == "") {
		err = errors.New("it is empty")
	}
	if err != nil {
		return s, fmt.Errorf("--%s %q: %w", flag, value, err)
	}
	return s, nil
}

// cutName splits "name=rest". It leaves alone an = that belongs to a path or an argument.
func cutName(spec string) (name, rest string, err error) {
	name, rest, found := strings.Cut(spec, "=")
	if !found || strings.ContainsAny(name, ` /\'"`) {
		return "", spec, nil
	}
	if name == "" || notInNames().MatchString(name) {
		return "", "", fmt.Errorf("the name %q may have only letters, digits and _.-", name)
	}
	return name, rest, nil
}

// IsFunctionName reports whether a function could have a name.
func IsFunctionName(name string) bool {
	return regexp.MustCompile(`^[\pL_][\pL\pN_]*$`).MatchString(name)
}

// cutFunction splits "FILE:NAME", and checks that the file is there and has the name in it.
func cutFunction(spec string) ([]string, error) {
	at := strings.LastIndex(spec, ":")
	if at < 1 || !IsFunctionName(spec[at+1:]) {
		return nil, errors.New("give the file and the function, as in solver.py:guess")
	}
	file, name := spec[:at], spec[at+1:]
	source, err := os.ReadFile(file)
	if (process.Function{File: file}).Tool() == "" {
		err = fmt.Errorf("%s is not in Python, JavaScript, Go or Java: build it, and give it as a --player", file)
	}
	if err == nil && !regexp.MustCompile(`(^|[^\pL\pN_])`+name+`($|[^\pL\pN_])|import\s+\*`).Match(source) {
		err = fmt.Errorf("%s has no function %s", file, name)
	}
	return []string{file, name}, err
}

// parseScore splits "name=formula". A formula without a name is named after itself.
func parseScore(value string) Spec {
	name, formula, found := strings.Cut(value, "=")
	if !found || name == "" || notInNames().MatchString(strings.TrimSpace(name)) {
		name = strings.Trim(notInNames().ReplaceAllString(value, "_"), "_")
		formula = value
	}
	return Spec{Kind: Score, Name: strings.TrimSpace(name), Words: []string{formula}, isNamed: true}
}
