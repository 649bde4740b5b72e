package numberley

import (
	"fmt"
	"math/bits"
	"strconv"
	"unicode"
)

// MaxLength is the most digits that a Code can hold.
const MaxLength = 15

// A Code is a secret or a guess: a sequence of digits from 0 to f. Codes of one
// length compare as the numbers that they spell. The zero Code is no code.
//
// In hexadecimal a Code reads as a 1 followed by its digits, so 0123 is 0x10123.
type Code uint64

// NewCode returns the code with the given digits, each from 0 to 15.
// It takes at most MaxLength of them.
func NewCode(digits ...int) Code {
	c := Code(1)
	for _, d := range digits {
		c = c<<4 | Code(d&15)
	}
	return c
}

// Len returns the number of digits.
func (c Code) Len() int { return bits.Len64(uint64(c)) / 4 }

// Digit returns the digit at a place, counted from 0 at the left.
func (c Code) Digit(place int) int { return int(c>>(4*(c.Len()-1-place))) & 15 }

// String returns the digits, as in "5081".
func (c Code) String() string { return strconv.FormatUint(uint64(c), 16)[1:] }

// MarshalText makes a Code a string in JSON, which keeps a leading zero.
func (c Code) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a code as ParseCode does.
func (c *Code) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCode(string(text))
	return err
}

// ParseCode reads a code in any letter case, ignoring white space ("5 0 8 1").
// It applies no rules: see [Rules.ParseSecret] and [Rules.ParseGuess].
func ParseCode(text string) (Code, error) {
	c := Code(1)
	for _, char := range text {
		var digit rune
		switch {
		case '0' <= char && char <= '9':
			digit = char - '0'
		case 'a' <= char && char <= 'f', 'A' <= char && char <= 'F':
			digit = unicode.ToLower(char) - 'a' + 10
		case unicode.IsSpace(char):
			continue
		default:
			return 0, fmt.Errorf("%.40q contains %q, which is not a digit", text, char)
		}
		if c.Len() == MaxLength {
			return 0, fmt.Errorf("%.40q has too many digits: no code has more than %d", text, MaxLength)
		}
		c = c<<4 | Code(digit)
	}
	if c.Len() == 0 {
		return 0, fmt.Errorf("%q is empty: a code needs digits", text)
	}
	return c, nil
}
