package reports

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/bench/results"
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
	if got := fmt.Sprint(sizes, tables[1].Rows); got != "[4 10 12 13 16 22] [[recursive  22 4194303 4.19M 5ns 2^n] [mine timeout at 13 12 4095 4.09k 5ns 2^n (a fit)]]" {
		t.Error(got)
	}
	var b strings.Builder
	if err := WriteTable(&b, doc); err != nil {
		t.Fatal(err)
	}
	_, end, _ := strings.Cut(b.String(), "\nIn short\n")
	wantIn(t, end, "mine failed (timeout)", "Minimax against entropy: Entropy needs 5.17")
}
