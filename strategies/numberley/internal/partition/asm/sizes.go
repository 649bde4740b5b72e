package main

// This file has the routines that turn marks into sizes of cells, and sift those.

import (
	"fmt"
	"math/bits"
)

// tally is the carry-save counter of Harley and Seal.
func (w writer) tally(name string, group, depth int) {
	w.routine(name, fmt.Sprintf("adds groups of %d marks to the %d planes of each cell's size.", group, depth),
		[]string{"marks *uint64", "groups int", "cells int", "planes *uint64"}, func(p ...scalar) {
			marks, stored := p[0], p[3]
			w.repeat(p[2], func() {
				var planes []vector
				for i := range bits.Len(uint(group)) - 1 {
					planes = append(planes, w.load(w.row(stored, i)))
				}
				mark := w.copyOf(marks)
				var carryOf func(plane, first int) vector
				carryOf = func(plane, first int) vector {
					if plane < 0 {
						return w.load(w.row(mark, first))
					}
					return w.addBits(planes[plane], carryOf(plane-1, first), carryOf(plane-1, first+1<<plane))
				}
				w.repeat(w.copyOf(p[1]), func() {
					carry := carryOf(len(planes)-1, 0)
					for i := len(planes); i < depth; i++ {
						plane := w.load(w.row(stored, i))
						w.store(w.apply(xor, plane, carry), w.row(stored, i))
						carry = w.apply(and, plane, carry)
					}
					w.advance(mark, group*w.width())
				})
				for i, plane := range planes {
					w.store(plane, w.row(stored, i))
				}
				w.advance(marks, markStride*w.width())
				w.advance(stored, depth*w.width())
			})
		})
}

func (w writer) spread() {
	w.routine("spread", "turns each of n sets of eight planes into eight vectors of bytes, and clears the planes.",
		[]string{"planes *uint64", "n int", "constants *byte", "bytes *byte"}, func(p ...scalar) {
			planes, bytes, zero := p[0], p[3], w.zero()
			masks := []vector{
				w.table(at(p[2], pairMask)),
				w.table(at(p[2], pairMask+tableSize)),
				w.table(at(p[2], pairMask+2*tableSize)),
			}
			w.repeat(p[1], func() {
				var rows [8]vector
				for i := range rows {
					rows[i] = w.load(w.row(planes, i))
					w.store(zero, w.row(planes, i))
				}
				for step, mask := range masks {
					for i, by := 0, 1<<step; i < len(rows); i++ {
						if i&by == 0 {
							swap := w.apply(and, w.apply(xor, w.shift(rows[i], -by), rows[i+by]), mask)
							w.update(xor, rows[i+by], swap)
							w.update(xor, rows[i], w.shift(swap, by))
						}
					}
				}
				for i, row := range rows {
					w.store(row, w.row(bytes, i))
				}
				w.advance(planes, 8*w.width())
				w.advance(bytes, 8*w.width())
			})
		})
}

func (w writer) sift() {
	w.routine("sift", "writes the guesses whose cells cost more than the most.",
		[]string{
			"sizes *byte", "cells int", "rises *byte", "segments int", "most *byte", "constants *byte", "out *uint64",
		}, func(p ...scalar) {
			sizes, constants := p[0], p[5]
			span, rejected := w.table(at(constants, fifteens)), w.zero()
			// The last vector of bytes goes first, as it is for the top bit of each byte of the mask.
			w.advance(sizes, 7*w.width())
			w.repeat(w.constant(8), func() {
				start := w.zero()
				coarse := w.zero()
				fine := w.zero()
				rises := w.copyOf(p[2])
				w.repeat(w.copyOf(p[3]), func() {
					coarseRise := w.table(at(rises, 0))
					fineRise := w.table(at(rises, tableSize))
					row := w.copyOf(sizes)
					w.repeat(w.copyOf(p[1]), func() {
						size := w.apply(lesser, w.apply(subtract, w.load(at(row, 0)), start), span)
						w.update(add, coarse, w.apply(lookUp, coarseRise, size))
						w.update(add, fine, w.apply(lookUp, fineRise, size))
						w.advance(row, 8*w.width())
					})
					w.update(add, start, span)
					w.advance(rises, 2*tableSize)
				})
				w.update(add, coarse, w.apply(and, w.shift(fine, -finePart), w.table(at(constants, fineMask))))
				w.update(add, rejected, rejected)
				w.update(or, rejected,
					w.apply(lesser, w.apply(subtract, coarse, w.table(at(p[4], 0))), w.table(at(constants, ones))))
				w.advance(sizes, -w.width())
			})
			w.store(rejected, at(p[6], 0))
		})
}
