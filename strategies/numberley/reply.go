package numberley

import (
	"cmp"
	"fmt"
	"strconv"
)

// A Reply says how near a guess is to the secret.
type Reply struct {
	Common int // digits that the guess shares with the secret
	Placed int // how many of those stand in the right place
}

// Score returns the reply to a guess. Both codes must have the same length.
// A repeated digit is in common as often as the lesser of its two counts.
func Score(secret, guess Code) Reply {
	var reply Reply
	var unmatched [16]int8
	for s := secret; s > 1; s >>= 4 {
		unmatched[s&15]++
	}
	for s, g := secret, guess; g > 1; s, g = s>>4, g>>4 {
		reply.Common += oneIf(unmatched[g&15] > 0)
		reply.Placed += oneIf(s&15 == g&15)
		unmatched[g&15]--
	}
	return reply
}

// oneIf compiles to no branch, where an if would be mispredicted half the time.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// String returns the reply as common-placed, as in "3-2".
func (r Reply) String() string { return strconv.Itoa(r.Common) + "-" + strconv.Itoa(r.Placed) }

// MarshalText makes a Reply a common-placed string in JSON.
func (r Reply) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (r *Reply) UnmarshalText(text []byte) (err error) {
	*r, err = CommonPlaced.Parse(string(text))
	return err
}

// Compare orders replies by Common, then by Placed.
func (r Reply) Compare(other Reply) int {
	return cmp.Or(cmp.Compare(r.Common, other.Common), cmp.Compare(r.Placed, other.Placed))
}

// Win returns the reply that ends the game.
func (r Rules) Win() Reply { return Reply{r.Length, r.Length} }

// CheckReply returns an error that says why no guess can get a reply, if so.
func (r Rules) CheckReply(reply Reply) error {
	minCommon := 2*r.Length - (r.High - r.Low + 1) // without repeats
	switch {
	case reply.Placed < 0 || reply.Common > r.Length || reply.Placed > r.Length:
		return fmt.Errorf("a code has only %s", countDigits(r.Length))
	case reply.Placed > reply.Common:
		return fmt.Errorf("there cannot be %d in place with only %d in common", reply.Placed, reply.Common)
	case reply.Common == r.Length && reply.Placed == r.Length-1:
		return fmt.Errorf("with all digits in common and %d in place, the last one is in place too", reply.Placed)
	case !r.ForGuesses().Repeats && reply.Common < minCommon:
		return fmt.Errorf("any two codes of %d different digits from %s have at least %d in common",
			r.Length, r.Digits(), minCommon)
	}
	return nil
}

// Replies lists the replies that pass CheckReply, in order. The last is the win.
func (r Rules) Replies() []Reply {
	var replies []Reply
	for common := range r.Length + 1 {
		for placed := range common + 1 {
			if reply := (Reply{common, placed}); r.CheckReply(reply) == nil {
				replies = append(replies, reply)
			}
		}
	}
	return replies
}
