package program

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// mainFile returns the source to start from: the only one that is called main, or has a
// main part, or is mentioned by no other.
func mainFile(dir string, sources []string) (string, error) {
	has := func(name, pattern string) bool {
		return regexp.MustCompile(pattern).MatchString(startOf(filepath.Join(dir, name)))
	}
	for _, test := range []func(name string) bool{
		func(name string) bool { return !regexp.MustCompile(`(?i)^test_|test$`).MatchString(stem(name)) },
		func(name string) bool {
			return slices.Contains([]string{"main", "__main__", "index", "run"}, strings.ToLower(stem(name)))
		},
		func(name string) bool {
			mention := `\b(import|from|require|mod)\b.*\b` + regexp.QuoteMeta(strings.ToValidUTF8(stem(name), "")) + `\b`
			mentions := func(other string) bool { return other != name && has(other, mention) }
			return !slices.ContainsFunc(sources[:min(len(sources), 100)], mentions)
		},
		func(name string) bool { return has(name, `__name__\s*==|\b(void|fn|func)\s+main\s*\(`) },
	} {
		if fewer := lists.Where(sources[:min(len(sources), 100)], test); len(fewer) > 0 {
			sources = fewer
		}
	}
	if len(sources) != 1 {
		return "", fmt.Errorf("it is not clear which file to start, of %s: call it main", listFiles(sources))
	}
	return sources[0], nil
}

func listFiles(names []string) string { return words.Shorten(words.List(names), 100) }

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// startOf returns the first megabyte of a file, or "" if it cannot be read.
func startOf(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }()
	start, _ := io.ReadAll(io.LimitReader(f, 1<<20))
	return string(start)
}
