// Package symmetry finds guesses that need not be tried because a lower one is
// exactly as good.
//
// Every rule here drops a guess only in favour of a lower, allowed guess whose
// cells are the same up to renaming digits and places. Such guesses form a class.
// So the lowest of the best guesses always survives, and applying fewer rules is always safe.
package symmetry

import (
	"math/bits"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A DigitSet has a bit for each digit.
type DigitSet uint16

// Digits names the digits that are interchangeable at a position.
type Digits struct {
	Free DigitSet // not guessed yet, so no reply tells them apart
	Dead DigitSet // in no candidate, so each only fills a place
}

// digitsIn returns the digits that occur in any of the codes.
func digitsIn(codes []numberley.Code) DigitSet {
	var set DigitSet
	for _, code := range codes {
		for c := code; c > 1; c >>= 4 {
			set |= 1 << (c & 15)
		}
	}
	return set
}

// Classify sorts the digits, given the guesses so far and the candidates.
func Classify(rules numberley.Rules, guesses, candidates []numberley.Code) Digits {
	guessed, alive := digitsIn(guesses), digitsIn(candidates)
	all := DigitSet(1<<(rules.High+1) - 1<<rules.Low)
	free := alive &^ guessed
	if !rules.LeadingZero {
		free &^= 1 // 0 may not lead, so it is like no other digit
	}
	return Digits{Free: free.unlessLone(), Dead: (all &^ alive).unlessLone()}
}

// unlessLone forgets a lone digit, which has nothing to be swapped with. So more positions share a list of guesses.
func (s DigitSet) unlessLone() DigitSet {
	if s == s.lowest() {
		return 0
	}
	return s
}

func (s DigitSet) lowest() DigitSet { return s & -s }

// next returns the digits that the lowest guess of a class can have at a place,
// after the digits used so far: free digits come in ascending order, and a dead
// digit is the lowest that the rules permit.
func (d Digits) next(rules *numberley.Rules, place int, used DigitSet) DigitSet {
	permitted := DigitSet(1<<(rules.High+1) - 1<<rules.Low)
	if !rules.Repeats && rules.Guesses != numberley.Any {
		permitted &^= used
	}
	if place == 0 && !rules.ForGuesses().LeadingZero {
		permitted &^= 1
	}
	return permitted&^(d.Free&^used|d.Dead) | (d.Free &^ used).lowest() | (d.Dead & permitted).lowest()
}

// Guesses returns, in ascending order, the lowest of each class of guesses that the
// rules allow as an opening.
func (d Digits) Guesses(rules numberley.Rules) []numberley.Code {
	guesses := make([]numberley.Code, 0, rules.ForGuesses().Count()>>bits.OnesCount16(uint16(d.Free|d.Dead)))
	var extend func(prefix numberley.Code, place int, used DigitSet)
	extend = func(prefix numberley.Code, place int, used DigitSet) {
		for choices := d.next(&rules, place, used); choices != 0; choices &= choices - 1 {
			code := prefix<<4 | choices.first()
			if place == rules.Length-1 {
				guesses = append(guesses, code)
			} else {
				extend(code, place+1, used|choices.lowest())
			}
		}
	}
	extend(numberley.NewCode(), 0, 0)
	return guesses
}

// first returns the lowest digit of a set that is not empty.
func (s DigitSet) first() numberley.Code { return numberley.Code(bits.TrailingZeros16(uint16(s))) }

// After returns the digits that are still interchangeable in every cell of a guess.
func (d Digits) After(guess numberley.Code) Digits {
	d.Free = (d.Free &^ digitsIn([]numberley.Code{guess})).unlessLone()
	return d
}
