package main

import "slices"

// A point is a place or a digit. The places count from 0, and the digits from firstDigit.
type point = byte

const firstDigit point = 16

func isPlace(p point) bool { return p < firstDigit }

// A mapping moves the places and renames the digits. It has the image of each of a game's points, in their order: a
// place for each place, and then a digit for each digit, with none twice.
type mapping []point

// symmetries are the mappings of a game that keep its allowed guesses. Every mapping keeps the replies.
type symmetries struct {
	of     *game
	points []point
	fixed  []point // that may not move: the first place and the digit 0, if no guess may start with 0
}

func newSymmetries(g *game) symmetries {
	s := symmetries{of: g}
	for place := range g.length {
		s.points = append(s.points, point(place))
	}
	for digit := g.low; digit <= g.high; digit++ {
		s.points = append(s.points, firstDigit+digit)
	}
	if g.low == 0 && !g.leadingZero && g.policy == "legal" {
		s.fixed = []point{0, firstDigit}
	}
	return s
}

// swapOfDigits returns the mapping that moves only two digits.
func (s *symmetries) swapOfDigits(a, b byte) mapping {
	m := slices.Clone(s.points)
	names := m[s.of.length:]
	names[a-s.of.low] = firstDigit + b
	names[b-s.of.low] = firstDigit + a
	return m
}

// mapsOnto reports whether a mapping is a symmetry that takes one set onto another. The two then have the same total.
func (s *symmetries) mapsOnto(m mapping, from, to set) bool {
	if len(from) != len(to) || !s.isPermutation(m) || !s.sparesFixedPoints(m) {
		return false
	}
	places, names := m[:s.of.length], m[s.of.length:]
	moved := make([]byte, s.of.length)
	for _, c := range from {
		for place, digit := range s.of.digits[c] {
			moved[places[place]] = names[digit-s.of.low] - firstDigit
		}
		image, isCode := s.of.codeOf[string(moved)]
		_, isInSet := slices.BinarySearch(to, image)
		if !isCode || !isInSet {
			return false
		}
	}
	return true
}

// isPermutation reports whether a mapping takes the places onto the places, and the digits onto the digits.
func (s *symmetries) isPermutation(m mapping) bool {
	var points, images uint32 // a bit for each
	for i, p := range s.points {
		if isPlace(p) != isPlace(m[i]) {
			return false
		}
		points |= 1 << p
		images |= 1 << m[i]
	}
	return images == points
}

func (s *symmetries) sparesFixedPoints(m mapping) bool {
	for _, p := range s.fixed {
		if m[slices.Index(s.points, p)] != p {
			return false
		}
	}
	return true
}
