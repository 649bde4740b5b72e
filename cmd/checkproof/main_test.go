package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// sample is a certificate of format 1, which every later release must accept. The tests in
// strategies/numberley/optimal hold the checker's verdicts to a plain search.
const sample = `puzzlelab certificate 1: length 2, digits 1-3, no repeats, no leading zero, legal guesses, any opening, least total 13
play 12
12:1-0 play 23
12:1-0 23:1-0 play 31
12:1-1 play 13
12:1-1 13:1-0 play 32
12:2-0 play 21
needs 13
`

func pack(text string) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.Bytes()
}

func changed(oldAndNew ...string) []byte {
	return pack(strings.NewReplacer(oldAndNew...).Replace(sample))
}

func TestVerdicts(t *testing.T) {
	flipped := pack(sample)
	flipped[len(flipped)-6] ^= 1
	for _, c := range []struct {
		file []byte
		code int
		says string
	}{
		{pack(sample), 0, "digits 1-3, no repeats, no leading zero, legal guesses, any opening.\nThe proof holds: the least total of guesses is 13."},
		{changed("\n", "\r\n"), 0, "is 13"},
		{pack(strings.TrimSpace(sample)), 0, "is 13"},
		{changed("any opening", "12 opening"), 0, "12 opening"},
		{changed("any opening", "13 opening"), 1, `no allowed guess after ""`},
		{changed("total 13", "total 12"), 1, "takes 13 guesses, and not 12"},
		{changed("needs 13", "needs 14"), 1, `"needs 14" does not follow for the guess 12`},
		{changed("needs 13\n", ""), 1, "do not say that 13 is least"},
		{changed("play 21", "play 22"), 1, `no allowed guess after "12:2-0 "`},
		{changed("1-3", "1-4"), 1, "no allowed guess"},
		{pack(sample + "12:0-0 needs 99\n"), 1, "no secret fits"},
		{pack(sample + "123:1-0 needs 1\n"), 1, "no secret fits"},
		{changed("legal", "consistent", "12:2-0 play 21", "12:2-0 play 13\n12:2-0 13:1-0 play 21", "total 13", "total 14"), 1, "no allowed guess"},
		{nil, 2, "not gzipped"},
		{[]byte(sample), 2, "not gzipped"},
		{pack(sample)[:60], 2, "damaged"},
		{flipped, 2, "checksum"},
		{pack(sample + strings.Repeat("\n", maxBytes)), 2, "128 MiB"},
		{changed("certificate 1", "certificate 2"), 2, "claim in format 1"},
		{changed("length 2", "length 4"), 2, "no secret"},
		{changed("1-3", "3-1"), 2, "no secret"},
		{changed("length 2", "length 15", "1-3", "0-d"), 2, "no secret"},
		{changed("length 2", "length 15", "1-3", "0-f"), 2, "over 32768 codes"},
		{pack(sample + "needs 12\n"), 2, "line 9 is not a new"},
		{changed("needs 13", "needs 99999999999999999999"), 2, "line 8"},
		{pack(sample + strings.Repeat("12:1-0 ", 999) + "needs 1\n"), 2, "line 9"},
	} {
		path := filepath.Join(t.TempDir(), "proof.gz")
		if err := os.WriteFile(path, c.file, 0o666); err != nil {
			t.Fatal(err)
		}
		var output strings.Builder
		if code := run([]string{path}, &output, &output); code != c.code || !strings.Contains(output.String(), c.says) {
			t.Errorf("exit %d: %s; want %d and %q", code, &output, c.code, c.says)
		}
	}
	for says, args := range map[string][]string{"give one file": {"--help"}, "absent.gz": {"absent.gz"}, "as in": {}} {
		var output strings.Builder
		if code := run(args, io.Discard, &output); code != 2 || !strings.Contains(output.String(), says) {
			t.Errorf("%q: exit %d: %s", args, code, &output)
		}
	}
}

func TestItNeedsOnlyTheStandardLibrary(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	var source []byte
	for _, file := range files {
		if text, _ := os.ReadFile(file); !strings.HasSuffix(file, "_test.go") {
			source = append(source, text...)
		}
	}
	if len(source) == 0 || bytes.Contains(source, []byte(".com/")) || bytes.Contains(source, []byte(".org/")) {
		t.Error("it has no source, or imports from elsewhere")
	}
}

func FuzzCertificate(f *testing.F) {
	f.Add(sample)
	f.Add(strings.Replace(sample, "legal guesses, any", "any guesses, 12", 1) + "11:1-1 22:0-0 needs 3\n")
	game, _, _ := strings.Cut(sample, "least")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := parse(text)
		if err == nil && len(c.guesses) < 100 && check(c) == nil && strings.HasPrefix(text, game) && c.total != 13 {
			t.Errorf("a total of %d is accepted", c.total)
		}
	})
}

func TestOnlyASymmetryMapsOneSetOntoAnother(t *testing.T) {
	g, _ := newGame(rules{length: 2, high: 2, policy: "legal"}) // 10, 12, 20 and 21
	s := newSymmetries(g)
	const d = firstDigit
	for name, c := range map[string]struct {
		mapping
		from, to set
		want     bool
	}{
		"two digits swap":       {mapping{0, 1, d, d + 2, d + 1}, set{0, 1}, set{2, 3}, true},
		"onto another set":      {mapping{0, 1, d, d + 2, d + 1}, set{0, 1}, set{1, 3}, false},
		"into a larger set":     {mapping{0, 1, d, d + 1, d + 2}, set{0}, set{0, 1}, false},
		"the first place moves": {mapping{1, 0, d, d + 1, d + 2}, set{1}, set{3}, false},
		"the 0 is renamed":      {mapping{0, 1, d + 2, d + 1, d}, set{0}, set{1}, false},
		"two digits become one": {mapping{0, 1, d, d + 1, d + 1}, set{0, 2}, set{0, 1}, false},
	} {
		if got := s.mapsOnto(c.mapping, c.from, c.to); got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}
