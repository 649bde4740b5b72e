package harness

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"testing"
)

func TestATallyAddsUpPastSixtyFourBits(t *testing.T) {
	tally := NewTally()
	tally.Solved(3)
	tally.Solved(3)
	tally.SolvedWide(1, 1)
	s := tally.Score()
	if got := fmt.Sprint(s.Solved, s.Total, s.Worst); got != "3 18446744073709551623 18446744073709551617" {
		t.Error(got)
	}
}

func TestTheDigestIsThatOfTheNumbersInOrder(t *testing.T) {
	tally, plain := NewTally(), sha256.New()
	for n := range uint64(2000) { // more than is held back at once
		tally.Digest(n)
		plain.Write(binary.LittleEndian.AppendUint64(nil, n))
	}
	if got, want := tally.Score().Digest, hex.EncodeToString(plain.Sum(nil)[:16]); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
