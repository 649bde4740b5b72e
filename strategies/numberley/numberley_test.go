package numberley_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/plain"
)

func code(text string) numberley.Code {
	c, err := numberley.ParseCode(text)
	if err != nil {
		panic(err)
	}
	return c
}

func TestScore(t *testing.T) {
	for _, c := range [][3]string{
		{"5081", "1234", "1-0"}, {"5081", "5980", "3-2"}, {"5081", "5 0 8 1", "4-4"},
		{"1122", "1211", "3-1"}, {"1111", "1234", "1-1"}, {"0af", "F0A", "3-0"},
	} {
		if got := numberley.Score(code(c[0]), code(c[1])).String(); got != c[2] {
			t.Errorf("Score(%s, %s) = %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestSecretsAreCountedSortedAndValid(t *testing.T) {
	for i, want := range []int64{4536, 5040, 1296} {
		if got := numberley.Presets()[i].Rules.Count(); got != want {
			t.Errorf("preset %d has %d secrets, want %d", i, got, want)
		}
	}
	rng := plain.Seeded(1)
	for range 200 {
		rules := plain.RandomRules(rng, 1, 2000)
		secrets := rules.Secrets()
		if int64(len(slices.Compact(secrets))) != rules.Count() || !slices.IsSorted(secrets) {
			t.Fatalf("%v: %d secrets, counted %d", rules, len(secrets), rules.Count())
		}
		guess := secrets[rng.IntN(len(secrets))]
		for _, secret := range secrets {
			if err := rules.CheckSecret(secret); err != nil {
				t.Fatalf("%v: %v", rules, err)
			}
			if err := rules.CheckReply(numberley.Score(secret, guess)); err != nil {
				t.Fatalf("%v: %s against %s: %v", rules, guess, secret, err)
			}
		}
	}
}

func TestBadCodesNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"1123": "repeats the digit 1", "0123": "starts with 0", "12345": "has 5 digits", "12a4": "digits are 0-9",
		"12x4": "not a digit", "": "empty", "1234567890123456": "too many digits",
	} {
		if _, err := numberley.Numberley().ParseSecret(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}

func TestRepliesAsPeopleTypeThem(t *testing.T) {
	want := numberley.Reply{Common: 3, Placed: 2}
	for _, text := range []string{"3-2", " 3 - 2 ", "3 2", "32", "3–2", "2A1B", "2a 1b", "2b1c", "1C2B"} {
		if got, err := numberley.CommonPlaced.Parse(text); got != want || err != nil {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "3", "321", "3--2", "2A1A", "-3-2"} {
		if got, err := numberley.CommonPlaced.Parse(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
	if _, err := numberley.PlacedMisplaced.Parse("2-1"); err == nil || !strings.Contains(err.Error(), "2A1B") || !strings.Contains(err.Error(), "1A1B") {
		t.Errorf("a bare pair: %v, want both readings", err)
	}
}

func FuzzParseCode(f *testing.F) {
	for _, seed := range []string{"5081", "5 0 8 1", "0aF", "", "１２", "fffffffffffffff", "1234567890123456"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := numberley.ParseCode(text); err == nil && c.String() != strings.ToLower(strings.Join(strings.Fields(text), "")) {
			t.Errorf("%q was read as %s", text, c)
		}
	})
}

func FuzzParseReply(f *testing.F) {
	for _, seed := range []string{"3-2", "32", "2A1B", "2b1c", "10 10", "3–2", "99A99B", "-"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, n := range []numberley.Notation{numberley.CommonPlaced, numberley.PlacedMisplaced} {
			if reply, err := n.Parse(text); err == nil {
				if again, err := n.Parse(n.Format(reply)); reply.Common < 100 && (err != nil || again != reply) {
					t.Errorf("%q was read as %v, and that as %v, %v", text, reply, again, err)
				}
			}
		}
	})
}
