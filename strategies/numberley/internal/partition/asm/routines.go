package main

import (
	"fmt"
	"math/bits"
)

// These mirror the constants of package partition, where each routine has a twin in plain Go.
const (
	markStride   = 33
	tableSize    = 16
	narrowPlanes = 5
	widePlanes   = 8
	finePart     = 3
)

// Where each constant lies in the table of them that package partition passes.
const (
	ones = iota * tableSize
	fifteens
	fineMask
	pairMask // and then the masks for runs of two and four bits
)

// A writer writes the routines for a machine.
type writer struct{ machine }

func writeRoutines(m machine) {
	w := writer{m}
	for places := 3; places <= 6; places++ {
		w.mark(places)
		w.parts(places)
		w.kinds(places)
	}
	w.markAny()
	w.merge()
	w.countSeen()
	w.tally("tallyFew", 8, 8)
	w.tally("tallyMany", 32, 24)
	w.spread()
	w.sift()
}

// row returns the address of the i-th vector from a pointer.
func (w writer) row(base scalar, i int) address { return at(base, i*w.width()) }

// named loads the row of a block that the i-th offset of a candidate names.
func (w writer) named(block, candidate scalar, i int) vector {
	return w.load(address{base: block, index: w.offset(at(candidate, 2*i))})
}

// atLeast sorts the bits of some rows, lane by lane. Element k of the result has the lanes
// in which more than k of the rows have a bit.
func (w writer) atLeast(block, candidate scalar, first, count int) []vector {
	var sorted []vector
	for i := range count {
		next := w.named(block, candidate, first+i)
		for k, held := range sorted {
			sorted[k] = w.apply(or, held, next)
			next = w.apply(and, held, next)
		}
		sorted = append(sorted, next)
	}
	return sorted
}

// exactly returns the lanes in which none of some rows has a bit, then those in which one has, and so on.
func (w writer) exactly(block, candidate scalar, first, count int) (lanes []vector) {
	x, ok := w.machine.(*x86)
	if !ok || !x.avx512 {
		sorted := w.atLeast(block, candidate, first, count)
		lanes = append(lanes, w.apply(notAnd, sorted[0], w.row(block, 0)))
		for k := range count - 1 {
			lanes = append(lanes, w.apply(xor, sorted[k], sorted[k+1]))
		}
		return append(lanes, sorted[count-1])
	}
	// Any function of three bits is one instruction here, so the rows are added only until three vectors are left.
	row := func(i int) vector { return w.named(block, candidate, first+i) }
	var v []vector
	var weights [3]int
	switch sum := row(0); count {
	case 3:
		v, weights = []vector{sum, row(1), row(2)}, [3]int{1, 1, 1}
	case 4:
		v = []vector{sum, w.addBits(sum, row(1), row(2)), row(3)}
		weights = [3]int{1, 2, 1}
	case 5:
		v = []vector{sum, w.addBits(sum, row(1), row(2)), w.addBits(sum, row(3), row(4))}
		weights = [3]int{1, 2, 2}
	default:
		twos := w.addBits(sum, row(1), row(2))
		v = []vector{sum, twos, w.addBits(twos, w.addBits(sum, row(3), row(4)), w.addBits(sum, row(5), w.zero()))}
		weights = [3]int{1, 2, 4}
	}
	for k := range count + 1 {
		lanes = append(lanes,
			x.where(v[0], v[1], v[2], func(a, b, c int) bool { return a*weights[0]+b*weights[1]+c*weights[2] == k }))
	}
	w.update(and, lanes[0], w.row(block, 0))
	return lanes
}

// cellsWith returns the number of cells with so many digits in common. With all in common, one
// more in place is impossible and two more win.
func cellsWith(common, places int) int {
	if common == places {
		return places - 1
	}
	return common + 1
}

// eachCell works out, for one candidate, which guesses put it in each cell: those in both of two vectors.
func (w writer) eachCell(block, candidate scalar, places int, use func(cell int, placed, common vector)) {
	placed, cell := w.exactly(block, candidate, 0, places), 0
	for k, common := range w.exactly(block, candidate, places, places) {
		for i := range cellsWith(k, places) {
			use(cell, placed[i], common)
			cell++
		}
	}
}

func (w writer) mark(places int) {
	w.routine(fmt.Sprint("mark", places),
		"writes, for each cell and each of n candidates, the guesses that put it there.",
		[]string{"block *uint64", "candidates *uint16", "n int", "marks *uint64"}, func(p ...scalar) {
			block, candidate, marks := p[0], p[1], p[3]
			w.repeat(p[2], func() {
				w.eachCell(block, candidate, places, func(cell int, a, b vector) {
					w.store(w.apply(and, a, b), w.row(marks, cell*markStride))
				})
				w.advance(candidate, 4*places)
				w.advance(marks, w.width())
			})
		})
}

func (w writer) parts(places int) {
	w.counting(fmt.Sprint("parts", places),
		"writes the guesses that make enough cells, and then the planes of their numbers of cells.", places,
		func(block, candidate scalar, _ func(int) vector, see func(int, vector, vector)) {
			w.eachCell(block, candidate, places, see)
		})
}

func (w writer) kinds(places int) {
	w.counting(fmt.Sprint("kinds", places),
		"is the parts routine if candidates with as many digits in common always fall into different cells.", places,
		func(block, candidate scalar, seen func(int) vector, see func(int, vector, vector)) {
			first := 0
			for k, common := range w.exactly(block, candidate, places, places) {
				for cell := first + cellsWith(k, places) - 1; cell > first; cell-- {
					see(cell, seen(cell-1), common)
				}
				see(first, common, common)
				first += cellsWith(k, places)
			}
		})
}

// counting writes a routine that has each candidate mark some cells as seen, and counts those. It keeps as many
// as it can in registers: a wide store takes longer than the logic that comes before it, and most of the search's
// sets fill less than half of 512 lanes. A loop that stored each cell's row was no faster with AVX-512 than with AVX2.
func (w writer) counting(
	name, doc string,
	places int,
	each func(block, candidate scalar, seen func(cell int) vector, see func(cell int, a, b vector)),
) {
	w.routine(name, doc, []string{"block *uint64", "candidates *uint16", "n int", "bias *byte", "out *uint64"},
		func(p ...scalar) {
			block, candidate, bias, out := p[0], p[1], p[3], p[4]
			cells := (places+1)*(places+2)/2 - 2
			stored := func(cell int) address { return w.row(out, 1+narrowPlanes+cell) }
			var held []vector
			for cell := range cells {
				if cell < w.spare(places) {
					held = append(held, w.zero())
				} else {
					w.store(w.zero(), stored(cell))
				}
			}
			seen := func(cell int) vector {
				if cell < len(held) {
					return held[cell]
				}
				return w.load(stored(cell))
			}
			w.repeat(p[2], func() {
				each(block, candidate, seen, func(cell int, a, b vector) {
					v := seen(cell)
					w.orBoth(v, a, b)
					if cell >= len(held) {
						w.store(v, stored(cell))
					}
				})
				w.advance(candidate, 4*places)
			})
			planes := w.count(cells, seen)
			for len(planes) < narrowPlanes {
				planes = append(planes, w.zero())
			}
			w.compare(planes, block, bias, out)
		})
}

// compare stores the lanes in which a number is large enough, and then its planes. Adding
// the bias carries out of the top plane in those lanes.
func (w writer) compare(planes []vector, block, bias, out scalar) {
	carry := w.load(w.row(block, 0))
	for i, plane := range planes {
		w.store(plane, w.row(out, 1+i))
		carry = w.addBits(carry, plane, w.table(at(bias, i*tableSize)))
	}
	w.store(w.apply(and, carry, w.row(block, 0)), w.row(out, 0))
}

func (w writer) merge() {
	w.routine("merge", "adds n marks of each cell to the guesses that make that cell.",
		[]string{"marks *uint64", "n int", "cells int", "seen *uint64"}, func(p ...scalar) {
			marks, seen := p[0], p[3]
			w.repeat(p[2], func() {
				some, mark := w.load(at(seen, 0)), w.copyOf(marks)
				w.repeat(w.copyOf(p[1]), func() {
					w.update(or, some, at(mark, 0))
					w.advance(mark, w.width())
				})
				w.store(some, at(seen, 0))
				w.advance(marks, markStride*w.width())
				w.advance(seen, w.width())
			})
		})
}

func (w writer) countSeen() {
	w.routine("countSeen", "is the end of the parts routine for any number of places.",
		[]string{"block *uint64", "seen *uint64", "cells int", "bias *byte", "out *uint64"}, func(p ...scalar) {
			var planes []vector
			for range widePlanes {
				planes = append(planes, w.zero())
			}
			w.repeat(p[2], func() {
				w.ripple(planes, w.load(at(p[1], 0)))
				w.advance(p[1], w.width())
			})
			w.compare(planes, p[0], p[3], p[4])
		})
}

// count returns the planes of the number of n rows that have a bit, lowest first.
func (w writer) count(n int, row func(i int) vector) []vector {
	waiting := make([][]vector, bits.Len(uint(n))+1) // by plane
	var push func(plane int, v vector)
	push = func(plane int, v vector) {
		if held := waiting[plane]; len(held) < 2 {
			waiting[plane] = append(held, v)
		} else {
			waiting[plane] = held[:1]
			push(plane+1, w.addBits(held[0], held[1], v))
		}
	}
	for i := range n {
		push(0, row(i))
	}
	planes := make([]vector, len(waiting)-1)
	for i := range planes {
		held := waiting[i]
		if len(held) == 2 {
			push(i+1, w.apply(and, held[0], held[1]))
			w.update(xor, held[0], held[1])
		}
		planes[i] = held[0]
	}
	return planes
}

func (w writer) markAny() {
	w.routine("markAny",
		"is the mark routine for any number of places. Each cell is the meeting of a pair of rows of exactly.",
		[]string{
			"block *uint64",
			"candidates *uint16",
			"n int",
			"marks *uint64",
			"places int",
			"pairs *uint16",
			"cells int",
			"exactly *uint64",
		}, func(p ...scalar) {
			block, candidate, marks, exactly := p[0], p[1], p[3], p[7]
			w.repeat(p[2], func() {
				for half := range 2 { // placed, then common
					planes := []vector{w.zero(), w.zero(), w.zero(), w.zero()}
					w.repeat(w.copyOf(p[4]), func() {
						w.ripple(planes, w.named(block, candidate, 0))
						w.advance(candidate, 2)
					})
					used := w.load(w.row(block, 0))
					low := w.decode(planes[0], planes[1], used)
					high := w.decode(planes[2], planes[3], used)
					for count := range 16 {
						w.store(w.apply(and, low[count%4], high[count/4]), w.row(exactly, 16*half+count))
					}
				}
				pair, mark := w.copyOf(p[5]), w.copyOf(marks)
				w.repeat(w.copyOf(p[6]), func() {
					w.store(w.apply(and, w.named(exactly, pair, 0), w.named(exactly, pair, 1)), at(mark, 0))
					w.advance(pair, 4)
					w.advance(mark, markStride*w.width())
				})
				w.advance(marks, w.width())
			})
		})
}

// decode returns the lanes in which two planes spell 0, 1, 2 and 3.
func (w writer) decode(low, high, used vector) []vector {
	return []vector{
		w.apply(notAnd, w.apply(or, low, high), used),
		w.apply(notAnd, high, low),
		w.apply(notAnd, low, high),
		w.apply(and, low, high),
	}
}

// ripple adds a row of bits to some planes.
func (w writer) ripple(planes []vector, carry vector) {
	for _, plane := range planes[:len(planes)-1] {
		next := w.apply(and, plane, carry)
		w.update(xor, plane, carry)
		carry = next
	}
	w.update(xor, planes[len(planes)-1], carry)
}
