package bench

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/puzzlelab/puzzlelab/bench/harness"
	"github.com/puzzlelab/puzzlelab/bench/results"
	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/guessers"
)

func withGuesses(policy numberley.Policy) Numberley {
	w := Numberley{Rules: numberley.Numberley()}
	w.Rules.Guesses = policy
	return w
}

func TestGreedyTotals(t *testing.T) {
	names := []string{"first", "minimax", "most-parts", "expected-size", "entropy"}
	for _, c := range []struct {
		w       Numberley
		totals  []int64
		optimum string
	}{
		{withGuesses(numberley.Legal), []int64{24813, 23924, 23778, 23649, 23429}, "23283"},
		{withGuesses(numberley.AnyLead), []int64{24813, 23931, 23780, 23651, 23429}, "<nil>"},
		{withGuesses(numberley.Consistent), []int64{24813, 23952, 23991, 23812, 23716}, "<nil>"},
		{Numberley{Rules: numberley.BullsAndCows()}, []int64{28024, 27139, 26751, 26551, 26424}, "26274"},
		{Numberley{Rules: numberley.Mastermind()}, []int64{7471, 5801, 5668, 5696, 5722}, "5625"},
	} {
		one, many := evaluate(t, c.w, BuiltIn(), Options{Threads: 1}, names...), evaluate(t, c.w, BuiltIn(), Options{Threads: 5}, names...)
		for i, name := range names {
			wantTotal(t, one[name], c.totals[i])
			if one[name].Digest != many[name].Digest || one[name].Work != many[name].Work || one[name].Optimum.String() != c.optimum {
				t.Errorf("%s: %+v on one thread, %+v on five", one[name].Key, one[name], many[name])
			}
		}
	}
}

func TestEntropyWithAnyGuess(t *testing.T) {
	for total, rules := range map[int64]numberley.Rules{23418: numberley.Numberley(), 26408: numberley.BullsAndCows()} {
		rules.Guesses = numberley.Any
		wantTotal(t, evaluate(t, Numberley{Rules: rules}, BuiltIn(), Options{}, "entropy")["entropy"], total)
	}
}

func TestNumberleyHistogramsAndOpenings(t *testing.T) {
	for name, want := range map[string]string{
		"first":         "1023 [{1 1} {2 13} {3 108} {4 581} {5 1604} {6 1571} {7 576} {8 78} {9 4}]",
		"minimax":       "1234 [{1 1} {2 4} {3 48} {4 548} {5 2099} {6 1768} {7 68}]",
		"most-parts":    "1023 [{1 1} {2 11} {3 81} {4 539} {5 2174} {6 1624} {7 106}]",
		"expected-size": "1023 [{1 1} {2 4} {3 59} {4 546} {5 2317} {6 1569} {7 40}]",
		"entropy":       "1234 [{1 1} {2 6} {3 64} {4 605} {5 2400} {6 1416} {7 44}]",
	} {
		e := evaluate(t, withGuesses(numberley.Legal), BuiltIn(), Options{Detail: true}, name)[name]
		if got := fmt.Sprint(e.Opening, " ", e.Histogram); got != want {
			t.Errorf("%s: %s, want %s", name, got, want)
		}
	}
}

func TestTheOpeningMatters(t *testing.T) {
	large := numberley.Rules{Length: 5, Low: 1, High: 8, Repeats: true}
	for _, c := range []struct {
		rules       numberley.Rules
		name, first string
		want        int64
	}{
		{numberley.Numberley(), "expected-size", "1234", 23481},
		{numberley.Numberley(), "most-parts", "1234", 23786},
		{numberley.Numberley(), "minimax", "1023", 24109},
		{large, "most-parts", "", 181834},
		// The published 183775 opens with 11223, whose largest cell has 7105
		// secrets. The rule itself prefers 11234, with 7051.
		{large, "minimax", "11223", 183775},
		{large, "minimax", "", 183966},
	} {
		if c.rules == large && testing.Short() {
			continue
		}
		first, _ := numberley.ParseCode(c.first)
		wantTotal(t, evaluate(t, Numberley{Rules: c.rules, First: first}, BuiltIn(), Options{}, c.name)[c.name], c.want)
	}
}

func TestLookaheadComesNearTheOptimum(t *testing.T) {
	w := Numberley{Rules: numberley.Mastermind()}
	one, many := evaluate(t, w, BuiltIn(), Options{Threads: 1}, "lookahead")["lookahead"], evaluate(t, w, BuiltIn(), Options{Threads: 4}, "lookahead")["lookahead"]
	if one.Digest != many.Digest || one.Work != many.Work {
		t.Errorf("%+v on one thread, %+v on four", one, many)
	}
	if testing.Short() {
		return
	}
	if e := evaluate(t, withGuesses(numberley.Legal), BuiltIn(), Options{}, "lookahead")["lookahead"]; e.Total.Int64() > 23300 {
		t.Errorf("total %v, want at most 23300", e.Total)
	}
}

func TestOptimalSearchesOnlyWhenNamedAndThenSetsTheOptimum(t *testing.T) {
	if entries := evaluate(t, smallGame(), BuiltIn(), Options{}); entries["optimal"].Status != results.Skipped || entries["first"].Optimum != nil {
		t.Errorf("unasked: %+v", entries["optimal"])
	}
	entries := evaluate(t, smallGame(), BuiltIn(), Options{}, "first", "optimal")
	wantTotal(t, entries["optimal"], entries["first"].Optimum.Int64())
	stored := evaluate(t, Numberley{Rules: numberley.Mastermind()}, BuiltIn(), Options{}, "optimal")["optimal"]
	if entries["optimal"].Kind != results.Computed || stored.Kind != results.Replay || stored.Work != 0 {
		t.Errorf("searched: %+v; stored: %+v", entries["optimal"], stored)
	}
}

func TestRandomFollowsItsSeedAlone(t *testing.T) {
	w := withGuesses(numberley.Legal)
	many := evaluate(t, w, BuiltIn(), Options{Seed: 1, Seeds: 8, Threads: 4}, "random")["random"]
	third := evaluate(t, w, BuiltIn(), Options{Seed: 3, Threads: 1}, "random")["random"]
	if len(many.Seeds) != 8 || many.Seeds[2] != third.Seeds[0] || many.Digest == third.Digest {
		t.Errorf("seeds %v; seed 3 alone %v", many.Seeds, third.Seeds)
	}
	for _, s := range many.Seeds {
		if s.Total < 24300 || s.Total > 24800 {
			t.Errorf("seed %d: the total %d is not that of a fair draw", s.Seed, s.Total)
		}
	}
}

func TestTheRefereeCatchesBadGuessers(t *testing.T) {
	late := func(name string, misbehave func(numberley.Position) numberley.Code) guessers.Strategy {
		return guesser(name, func(p numberley.Position) numberley.Code {
			if len(p.History) == 2 {
				return misbehave(p)
			}
			return lowest(p)
		})
	}
	lineup := Lineup{Numberley: []guessers.Strategy{
		late("repeats", func(numberley.Position) numberley.Code { return numberley.NewCode(1, 1, 2) }),
		late("nothing", func(numberley.Position) numberley.Code { return 0 }),
		late("panics", func(p numberley.Position) numberley.Code { return p.Candidates[1000] }),
		late("leaves", func(numberley.Position) numberley.Code { runtime.Goexit(); return 0 }),
		guesser("stubborn", func(numberley.Position) numberley.Code { return numberley.NewCode(1, 2, 3) }),
		{Name: "unbuildable", New: func(guessers.Setup) numberley.Guesser { panic("no") }},
		guesser("scribbles", func(p numberley.Position) numberley.Code {
			guess := lowest(p)
			clear(p.Candidates[:cap(p.Candidates)])
			clear(p.History[:cap(p.History)])
			return guess
		}),
		guesser("honest", lowest),
	}}
	one := evaluate(t, smallGame(), lineup, Options{Threads: 1})
	for _, entries := range []map[string]results.Entry{one, evaluate(t, smallGame(), lineup, Options{Threads: 4})} {
		wantFailure(t, entries["repeats"], results.Illegal, "repeats the digit 1", "solve numberley "+one["repeats"].Failure.Instance, "--length=3")
		wantFailure(t, entries["nothing"], results.Illegal, "0 digits")
		wantFailure(t, entries["panics"], results.Panic, "index out of range", "numberley_test.go")
		wantFailure(t, entries["leaves"], results.Panic)
		wantFailure(t, entries["stubborn"], results.Endless, "50 turns")
		wantFailure(t, entries["unbuildable"], results.Panic)
		if entries["scribbles"].Digest != entries["honest"].Digest {
			t.Error("scribbling on the position changed the games")
		}
	}

	// The failing instance must fail again when it is played alone.
	secret, _ := numberley.ParseCode(one["repeats"].Failure.Instance)
	err := smallGame().Play(t.Context(), lineup.Numberley[0], secret, Options{}, func(numberley.Turn, int) {})
	if fault, ok := errors.AsType[*harness.Fault](err); !ok || fault.Status != results.Illegal {
		t.Errorf("replaying %s: %v", secret, err)
	}
}

func TestInconsistentGuessesAreIllegalWhereTheRulesSaySo(t *testing.T) {
	w := smallGame()
	w.Rules.Guesses = numberley.Consistent
	free := guessers.Strategy{Name: "free", New: func(guessers.Setup) numberley.Guesser {
		return numberley.GuesserFunc(func(numberley.Position) numberley.Code { return numberley.NewCode(1, 2, 3) })
	}}
	wantFailure(t, evaluate(t, w, Lineup{Numberley: []guessers.Strategy{free}}, Options{})["free"], results.Illegal, "only consistent")
}

func TestAnUnseededGuesserIsNotRepeatable(t *testing.T) {
	dice := guesser("dice", func(p numberley.Position) numberley.Code { return p.Candidates[rand.IntN(len(p.Candidates))] })
	if e := evaluate(t, smallGame(), Lineup{Numberley: []guessers.Strategy{dice}}, Options{Count: 3})["dice"]; e.NotRepeatable == "" {
		t.Errorf("%+v", e)
	}
}
