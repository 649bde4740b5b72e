package reports

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/reports/internal/view"
)

// made returns an entry whose total falls to the fewest and most guesses that can give it.
func made(key results.Key, params results.Params, instances, total int64, walls ...time.Duration) results.Entry {
	e := results.Entry{Key: key, Params: params, Kind: results.Computed, Status: results.OK, Instances: instances}
	e.Score = &results.Score{Solved: instances, Total: big.NewInt(total), Worst: big.NewInt((total + instances - 1) / instances)}
	for _, wall := range walls {
		e.Samples = append(e.Samples, results.Sample{Wall: wall, Threads: 1})
	}
	return e
}

func guesser(name string, total int64) results.Entry {
	e := made(results.Key{Puzzle: results.Numberley, Workload: "w", Strategy: name}, results.Params{Rules: results.Rules{Length: 4, Digits: "0-9"}}, 4536, total)
	e.Optimum = big.NewInt(23283)
	return e
}

func tower(name string, disks int, walls ...time.Duration) results.Entry {
	e := made(results.Key{Puzzle: results.Hanoi, Workload: fmt.Sprint(disks), Strategy: name}, results.Params{Disks: disks, Pegs: 3}, 1, 1<<disks-1, walls...)
	e.Optimum = e.Total
	return e
}

func ended(e results.Entry, status results.Status) results.Entry {
	e.Status, e.Score = status, nil
	return e
}

func sectionsOf(entries ...results.Entry) []*view.Section {
	return merge([]Source{{Document: &results.Document{Results: entries}}})
}

func TestWithoutAContestTheBestStrategyIsTheAnswer(t *testing.T) {
	const sentence = "First needs 5.47 guesses on average. The best possible is 5.13. Its longest game takes 6."
	a := answersOf(sectionsOf(guesser("first", 24813))).Contests[0]
	if a.Figure != "5.47" || a.Unit != "guesses on average for first" || a.Sentence != sentence {
		t.Errorf("%s %s | %s", a.Figure, a.Unit, a.Sentence)
	}
}

func TestYourOwnStrategiesAndFailuresComeFirst(t *testing.T) {
	broken := ended(guesser("broken", 1), results.Crashed)
	broken.Failure = &results.Failure{Instance: "5081", Message: "it divided by zero", Command: "puzzlelab solve"}
	a := answersOf(sectionsOf(guesser("minimax", 23924), guesser("entropy", 23429), guesser("bo", 24000), guesser("al", 23500), guesser("cy", 23500), broken))
	want := []string{
		"broken failed (crashed).",
		"The best of your 3 strategies that finished: al needs 5.18 guesses on average. The best possible is 5.13. Its longest game takes 6. It ties with 1 other.",
	}
	if got := a.sentences(); len(got) != 3 || !slices.Equal(got[:2], want) {
		t.Errorf("%q", got)
	}
	var bars []string
	for _, bar := range a.Own[0].Bars {
		bars = append(bars, fmt.Sprint(bar.Name, " ", bar.Value))
	}
	if got := strings.Join(bars, ", "); got != "entropy 146, al 217, cy 217, bo 717" {
		t.Errorf("the bars are %s", got)
	}
	notes := sectionsOf(guesser("entropy", 23429), broken)[0].Tables(false)[0].Notes
	wantIn(t, notes[0], "broken failed (crashed) on 5081", "it divided by zero", "puzzlelab solve")
}

func TestAStrategyThatFailedAtAnySizeWinsNothing(t *testing.T) {
	long := tower("long", 6)
	long.Total = big.NewInt(65)
	a := answersOf(sectionsOf(tower("long", 5), tower("bad", 5), long, ended(tower("bad", 6), results.Wrong)))
	if got := a.sentences()[1]; got != "Your strategy: long takes 65 moves with 6 disks, which is 2 more than the fewest possible." {
		t.Error(got)
	}
}

func TestATerminalShowsTellingSizesAndEndsWithTheAnswers(t *testing.T) {
	doc := &results.Document{Results: []results.Entry{guesser("minimax", 23924), guesser("entropy", 23429)}}
	for disks := 1; disks <= 22; disks++ {
		for _, e := range []results.Entry{tower("recursive", disks, 5), tower("mine", disks, 5)} {
			if e.Work = e.Total.Int64(); e.Strategy == "recursive" {
				e.Law = "2^n"
			} else if disks >= 13 {
				e = ended(e, results.Timeout)
			}
			doc.Results = append(doc.Results, e)
		}
	}
	tables := sectionsOf(doc.Results...)[1].Tables(true)
	var sizes []string
	for _, row := range tables[0].Rows {
		sizes = append(sizes, row[0])
	}
	if got := fmt.Sprint(sizes, tables[1].Rows); got != "[4 10 12 13 16 22] [[recursive 22 4194303 4.19M 5ns  2^n] [mine 12 4095 4.09k 5ns timeout at 13 2^n (a fit)]]" {
		t.Error(got)
	}
	var b strings.Builder
	if err := WriteTable(&b, doc); err != nil {
		t.Fatal(err)
	}
	_, end, _ := strings.Cut(b.String(), "\nIn short\n")
	wantIn(t, end, "mine failed (timeout)", "Minimax against entropy: Entropy needs 5.17")
}

// The findings are read back, and held to the rows of the table that the page has beside them.
func TestFindingsFollowFromTheirTable(t *testing.T) {
	rng, said := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for range 600 {
		var entries []results.Entry
		for _, name := range strings.Fields("a b c d e")[:1+rng.IntN(5)] {
			last, fails, extra, speed := 3+rng.IntN(5)/2, rng.IntN(5) == 0, int64(rng.IntN(5)/3*rng.IntN(3)), 1+rng.IntN(9)
			for disks := 3; disks <= 5; disks++ {
				least := int64(1)<<disks - 1
				e := results.Entry{
					Key: results.Key{Puzzle: results.Hanoi, Workload: fmt.Sprint(disks), Strategy: name}, Params: results.Params{Disks: disks, Pegs: 3},
					Kind: results.Computed, Status: results.Skipped, Instances: 1, Optimum: big.NewInt(least),
				}
				if total := big.NewInt(least + extra); disks <= last {
					e.Status, e.Score = results.OK, &results.Score{Solved: 1, Total: total, Worst: total}
					e.Samples = slices.Repeat([]results.Sample{{Wall: time.Duration(speed*disks) * time.Millisecond, Threads: 1}}, 3)
				} else if fails {
					e.Status = results.Illegal
				}
				entries = append(entries, e)
			}
		}
		s := sectionsOf(entries...)[0]
		tables := s.Tables(false)
		table, text := tables[len(tables)-1], strings.Join(s.Findings(), " ")
		cell := func(name, column string) string {
			if at := slices.IndexFunc(table.Columns, func(c sheet.Column) bool { return c.Name == column }); at >= 0 {
				return table.Rows[name[0]-'a'][at]
			}
			return ""
		}
		number := func(name, column string) (n float64) {
			_, _ = fmt.Sscanf(cell(name, column), "%f", &n)
			return n
		}
		names := func(list string) []string { return regexp.MustCompile(`\b[a-e]\b`).FindAllString(list, -1) }
		each := func(pattern string, holds func(m []string, name string) bool) {
			for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
				said[pattern]++
				if slices.ContainsFunc(names(m[1]), func(name string) bool { return !holds(m, name) }) {
					t.Fatalf("%q does not follow from %q", m[0], table.Rows)
				}
			}
		}
		each(`([a-e, nd]+) failed\.`, func(_ []string, name string) bool { return strings.HasPrefix(cell(name, "failure"), "illegal at") })
		each(`([a-e, nd]+) (?:each take|takes) (\d+) moves with (\d) disks`, func(m []string, name string) bool {
			return fmt.Sprint(number(name, "moves")) == m[2] && cell(name, "disks") == m[3] && cell(name, "failure") == ""
		})
		each(`\b([a-e]) is the fastest(?: of those that take (\d+) moves)?( and never fail)?: it takes (\S+),`, func(m []string, name string) bool {
			return cell(name, "time") == m[4] && !slices.ContainsFunc(table.Rows, func(row []string) bool {
				isAmong := (m[2] == "" || fmt.Sprint(number(row[0], "moves")) == m[2]) && (m[3] == "" || cell(row[0], "failure") == "")
				return isAmong && row[0] != name && number(row[0], "time") <= number(name, "time")
			})
		})
	}
	if len(said) != 3 {
		t.Errorf("some sentences never came up: %v", said)
	}
}
