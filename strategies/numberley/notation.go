package numberley

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A Notation is a way for people to write a reply.
type Notation int

// The notations. Files and bots always use CommonPlaced.
const (
	CommonPlaced    Notation = iota // "3-2": three in common, two of them in place
	PlacedMisplaced                 // "2A1B": two in place, one more elsewhere
)

// Format writes a reply in the notation.
func (n Notation) Format(r Reply) string {
	if n == PlacedMisplaced {
		return fmt.Sprintf("%dA%dB", r.Placed, r.Common-r.Placed)
	}
	return r.String()
}

// Words spells a reply out, so that a person can see that it was understood.
func (n Notation) Words(r Reply) string {
	if n == PlacedMisplaced {
		return fmt.Sprintf("%d in the right place, %d more in the wrong place", r.Placed, r.Common-r.Placed)
	}
	return fmt.Sprintf("%d in common, %d of them in the right place", r.Common, r.Placed)
}

var (
	barePair = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(\d)(\d)|(\d{1,2})(?:\s*[\p{Pd}−,/]\s*|\s+)(\d{1,2}))$`)
	})
	letteredPair = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\d{1,2})\s*([abc])\s*,?\s*(\d{1,2})\s*([abc])$`)
	})
)

// Parse reads a reply as people type it: "3-2", "3 - 2", "3 2" or "32", and in
// either notation "2A1B" or "2b1c" (bulls, cows). PlacedMisplaced refuses a bare
// pair of numbers, which its players read in two ways. Whether the reply can
// occur is for [Rules.CheckReply] to say.
func (n Notation) Parse(text string) (Reply, error) {
	clean := strings.ToLower(strings.Join(strings.Fields(text), " "))
	if m := letteredPair().FindStringSubmatch(clean); m != nil {
		x, y := number(m[1]), number(m[3])
		switch m[2] + m[4] {
		case "ab", "bc":
			return Reply{Common: x + y, Placed: x}, nil
		case "ba", "cb":
			return Reply{Common: x + y, Placed: y}, nil
		}
	}
	m := barePair().FindStringSubmatch(clean)
	if m == nil {
		return Reply{}, fmt.Errorf("%.40q is not a reply: write it like %s (%s)",
			text, n.Format(Reply{3, 2}), n.Words(Reply{3, 2}))
	}
	x, y := number(m[1]+m[3]), number(m[2]+m[4])
	if n == CommonPlaced {
		return Reply{Common: x, Placed: y}, nil
	}
	second := "cannot be"
	if y <= x {
		second = "is " + n.Format(Reply{x, y})
	}
	return Reply{}, fmt.Errorf(
		"%q is ambiguous: read as placed and misplaced it is %dA%dB; read as common-placed it %s; "+
			"type it with the letters", text, x, y, second)
}

// number converts digits that a pattern above has matched.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
