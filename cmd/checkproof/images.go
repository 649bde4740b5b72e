package main

import (
	"cmp"
	"slices"
)

// This file looks for a mapping of one set onto another. If it were wrong it could miss one, and so reject a sound
// proof. It could not accept an unsound one, since only mapsOnto says yes.

// marks are a hash for each point, and at wholeSet one for all. A set and its image have the same, point for point.
type marks [wholeSet + 1]uint32

const wholeSet = 32

func mix(x uint32) uint32 { return (x ^ x>>15 + 1) * (x ^ 0x9e3779b9) }

// mark returns the marks of a set in which some points are told apart from all others.
func (s *symmetries) mark(codes set, apart []point) (m marks) {
	for i, p := range slices.Concat(s.fixed, apart) {
		m[p] += uint32(i + 1)
	}
	for range 3 {
		before := m
		for _, c := range codes {
			m.add(s.of.digits[c], &before)
		}
	}
	return m
}

// add hashes a code by the earlier marks of its places and digits, and adds that to theirs.
func (m *marks) add(digits []byte, before *marks) {
	var ofDigit [16]uint32 // by the digit's own mark, and by those of all its places
	for place, digit := range digits {
		ofDigit[digit] = mix(before[place]) + cmp.Or(ofDigit[digit], before[firstDigit+digit])
	}
	var ofCode uint32
	for _, digit := range digits {
		ofCode += mix(ofDigit[digit])
	}
	for place, digit := range digits {
		both := mix(mix(ofCode) + ofDigit[digit])
		m[place] += both
		m[firstDigit+digit] += both
		m[wholeSet] += both
	}
}

// isImage reports whether a symmetry is found that takes one set, whose marks are known, onto another.
func (s *symmetries) isImage(from, to set, fromMarks marks) bool {
	search := imageSearch{s, from, to}
	return search.complete(make(mapping, 0, len(s.points)), fromMarks, s.mark(to, nil), false)
}

type imageSearch struct {
	*symmetries
	from, to set
}

// complete reports whether the images of the first few points lead to a whole mapping. Once the marks have misled
// it, it is careful: it works them out again at each step, with the points so far told apart.
func (s imageSearch) complete(start mapping, fromMarks, toMarks marks, isCareful bool) bool {
	if len(start) == len(s.points) {
		return s.mapsOnto(start, s.from, s.to)
	}
	next := s.points[len(start)]
	for _, image := range s.points {
		if isPlace(image) != isPlace(next) || toMarks[image] != fromMarks[next] || slices.Contains(start, image) {
			continue
		}
		longer := append(slices.Grow(start, 1), image)
		newFrom, newTo := fromMarks, toMarks
		if isCareful {
			newFrom = s.mark(s.from, s.points[:len(longer)])
			newTo = s.mark(s.to, longer)
		}
		if newFrom[wholeSet] == newTo[wholeSet] && s.complete(longer, newFrom, newTo, isCareful) {
			return true
		}
		isCareful = true
	}
	return false
}
