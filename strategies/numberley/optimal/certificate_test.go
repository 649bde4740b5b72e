package optimal

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/plain"
)

// newChecker builds cmd/checkproof, and returns a function that gives its exit code for the lines of a certificate.
func newChecker(t *testing.T) func(lines []string) (int, string) {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds the checker")
	}
	t.Parallel()
	dir, source := t.TempDir(), "../../../cmd/checkproof"
	_, _ = os.ReadDir(source) // so that a cached result lapses when the checker changes
	if output, err := exec.Command("go", "build", "-o", dir, source).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return func(lines []string) (int, string) {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = io.WriteString(w, strings.Join(lines, ""))
		_ = w.Close()
		if err := os.WriteFile(filepath.Join(dir, "proof.gz"), packed.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
		cmd := exec.Command(filepath.Join(dir, "checkproof"), filepath.Join(dir, "proof.gz"))
		output, _ := cmd.CombinedOutput()
		if strings.Contains(string(output), "goroutine") {
			t.Fatalf("%s\n%s", output, strings.Join(lines, ""))
		}
		return cmd.ProcessState.ExitCode(), string(output)
	}
}

func certify(t *testing.T, rules numberley.Rules, options Options) []string {
	t.Helper()
	var packed bytes.Buffer
	if err := newSearch(t, rules, options).Certify(t.Context(), solve(t, rules, options), &packed); err != nil {
		t.Fatalf("%v: %v", rules, err)
	}
	r, err := gzip.NewReader(&packed)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := io.ReadAll(r)
	return slices.Collect(strings.Lines(string(text)))
}

func TestTheCheckerAcceptsTheCertificatesOfAllKindsOfGame(t *testing.T) {
	check, rng := newChecker(t), plain.Seeded(21)
	games := []numberley.Rules{numberley.Mastermind(), {Length: 7, High: 1, Repeats: true}, {Length: 1, High: 15}, {Length: 2, Low: 3, High: 3, Repeats: true}}
	for range 120 {
		games = append(games, plain.RandomRules(rng, 1, 300))
	}
	for i, rules := range games {
		options := Options{Memory: []int64{0, 0, 1 << 16}[i%3]}
		if guesses := plain.Guesses(rules.Start()); i%4 == 3 && len(guesses) > 1 {
			options.First = rules.Secrets()[rng.IntN(int(rules.Count()))]
		}
		if code, output := check(certify(t, rules, options)); code != 0 {
			t.Errorf("%v, opening %v: exit %d: %s", rules, options.First, code, output)
		}
	}
}

// everyLemma returns a true, exact lemma for each set that a game can reach.
func everyLemma(rules numberley.Rules) (lemmas []string) {
	met := map[string]bool{}
	for queue := []numberley.Position{rules.Start()}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		lemmas = append(lemmas, fmt.Sprintf("%sneeds %d\n", spell(p.History), plain.Optimum(p, 1000)))
		met[fmt.Sprint(p.Candidates)] = true
		for _, guess := range plain.Guesses(p) {
			for _, cell := range p.Split(guess) {
				if name := fmt.Sprint(cell.Candidates); !met[name] {
					met[name], queue = true, append(queue, cell)
				}
			}
		}
	}
	return lemmas
}

func addToLast(line string, change int) string {
	at := strings.LastIndex(line, " ") + 1
	n, _ := strconv.Atoi(strings.TrimSpace(line[at:]))
	return fmt.Sprintf("%s%d\n", line[:at], max(n+change, 1))
}

func without(lines []string, word string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return strings.Contains(line, word) })
}

func tinyGames() (games []numberley.Rules) {
	for _, r := range []numberley.Rules{{Length: 2, High: 4}, {Length: 3, High: 3}, {Length: 3, High: 2, Repeats: true}, {Length: 2, Low: 1, High: 4, Repeats: true}} {
		for r.Guesses = range numberley.Any + 1 {
			games = append(games, r)
		}
	}
	return games
}

// With every true lemma at hand the checker's rules are at their strongest, so a rule that claims too much shows here.
func TestNoLemmaFollowsThatIsOneAboveItsTotal(t *testing.T) {
	check, rng := newChecker(t), plain.Seeded(22)
	for _, rules := range tinyGames() {
		plays, lemmas := without(certify(t, rules, Options{}), "needs"), everyLemma(rules)
		if code, output := check(slices.Concat(plays, lemmas)); code != 0 {
			t.Fatalf("%v: exit %d: %s", rules, code, output)
		}
		for _, i := range append(rng.Perm(len(lemmas))[:min(len(lemmas), 25)], 0) {
			raised := slices.Clone(lemmas)
			raised[i] = addToLast(raised[i], 1)
			if code, _ := check(slices.Concat(plays, raised)); code != 1 {
				t.Errorf("%v: exit %d for %q", rules, code, raised[i])
			}
		}
	}
}

// isTrue has the plain search judge the claim and every lemma of a certificate with a free opening.
func isTrue(lines []string) bool {
	h := regexp.MustCompile(`length (\d+), digits (.-.), (no )?repeats, (no )?leading zero, (\S+) guesses, any opening, least total (\d+)`).FindStringSubmatch(lines[0])
	rules := numberley.Rules{Repeats: h[3] == "", LeadingZero: h[4] == ""}
	rules.Length, _ = strconv.Atoi(h[1])
	rules.Low, rules.High, _ = numberley.ParseDigits(h[2])
	rules.Guesses, _ = numberley.ParsePolicy(h[5])
	for _, line := range without(lines[1:], "play") {
		p, fields := rules.Start(), strings.Fields(line)
		for _, turn := range fields[:len(fields)-2] {
			guess, reply, _ := strings.Cut(turn, ":")
			code, _ := numberley.ParseCode(guess)
			p.Candidates = slices.DeleteFunc(p.Candidates, func(c numberley.Code) bool { return numberley.Score(c, code).String() != reply })
		}
		if total, _ := strconv.Atoi(fields[len(fields)-1]); total > plain.Optimum(p, 1000) {
			return false
		}
	}
	return h[6] == strconv.Itoa(plain.Optimum(rules.Start(), 1000))
}

// playsOf returns the lines of a strategy, and its total.
func playsOf(p numberley.Position, choose func(numberley.Position) numberley.Code) (lines []string, total int) {
	total, _ = plain.Total(p, func(p numberley.Position) numberley.Code {
		guess := choose(p)
		lines = append(lines, fmt.Sprintf("%splay %s\n", spell(p.History), guess))
		return guess
	})
	return lines, total
}

func TestWhatTheCheckerAcceptsIsTrue(t *testing.T) {
	check, rng := newChecker(t), plain.Seeded(23)
	exits := map[int]int{}
	for _, rules := range append(tinyGames(), numberley.Rules{Length: 3, High: 4}, numberley.Rules{Length: 3, High: 4, Guesses: numberley.Consistent}) {
		genuine, codes := certify(t, rules, Options{}), rules.ForGuesses().Secrets()
		for range 40 {
			lines := slices.Clone(genuine)
			for range 1 + rng.IntN(2) {
				i := 1 + rng.IntN(len(lines)-1)
				switch rng.IntN(7) {
				case 0: // the total, with or without the lemma that says the same
					change := rng.IntN(2)*2 - 1
					for j, line := range lines {
						if j == 0 || strings.HasPrefix(line, "needs") && i%2 == 0 {
							lines[j] = addToLast(line, change)
						}
					}
				case 1:
					if last := len(lines) - 1 - rng.IntN(3); strings.Contains(lines[last], "needs") {
						lines[last] = addToLast(lines[last], rng.IntN(4)-1)
					}
				case 2:
					lines = slices.Delete(lines, i, i+1)
				case 3:
					lines[i] = regexp.MustCompile(`play \w+`).ReplaceAllString(lines[i], "play "+codes[rng.IntN(len(codes))].String())
				case 4: // the rules
					other := rules
					other.Guesses, other.High = numberley.Policy(rng.IntN(4)), rules.High+rng.IntN(5)/4
					other.LeadingZero, other.Repeats = rules.LeadingZero || rng.IntN(5) == 0, rules.Repeats != (rng.IntN(8) == 0)
					total, _ := strconv.Atoi(strings.TrimSpace(lines[0][strings.LastIndex(lines[0], " "):]))
					lines[0] = (&Search{rules: other}).claim(total)
				case 5: // a worse strategy, with its true total and a lemma to match
					plays, total := playsOf(rules.Start(), func(p numberley.Position) numberley.Code { return p.Candidates[rng.IntN(len(p.Candidates))] })
					lemmas := slices.DeleteFunc(without(lines[1:], "play"), func(line string) bool { return strings.HasPrefix(line, "needs") })
					lines = slices.Concat([]string{(&Search{rules: rules}).claim(total), fmt.Sprintf("needs %d\n", total)}, plays, lemmas)
				case 6: // a lemma about any set, which can be empty
					lines = append(lines, fmt.Sprintf("%s:%d-%d needs %d\n", codes[rng.IntN(len(codes))], rng.IntN(3), rng.IntN(3), 1+rng.IntN(20)))
				}
			}
			code, output := check(lines)
			if exits[code]++; code == 0 && !isTrue(lines) {
				t.Fatalf("%s%s", output, strings.Join(lines, ""))
			}
		}
	}
	if exits[0] < 30 || exits[1] < 300 {
		t.Errorf("the changes do not try both verdicts enough: %v", exits)
	}
}

func TestWhatNoCheckerCouldFollowIsRefused(t *testing.T) {
	for want, s := range map[string]*Search{
		"without a limit":  newSearch(t, numberley.Mastermind(), Options{MaxGuesses: 5}),
		"least total":      newSearch(t, numberley.Mastermind(), Options{Objective: FewestAtWorst}),
		"this one has 100": newSearch(t, numberley.Rules{Length: 5, High: 9, Guesses: numberley.Any}, Options{}),
	} {
		if err := s.Certify(t.Context(), nil, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
	worse, _, _ := newSearch(t, numberley.Mastermind(), Options{}).playOut(t.Context(), lowest(), numberley.Mastermind().Start())
	if err := newSearch(t, numberley.Mastermind(), Options{}).Certify(t.Context(), worse, io.Discard); err == nil {
		t.Error("a poor strategy is certified")
	}
}
