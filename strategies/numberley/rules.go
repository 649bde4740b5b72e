package numberley

import (
	"fmt"
	"slices"
	"strings"
)

// MaxSecrets is the size of the largest game that can be played out.
const MaxSecrets = 2_000_000

// Rules say which codes are secrets and which may be guessed.
type Rules struct {
	Length      int    // digits in a code
	Low, High   int    // the digits in use, inclusive, within 0 to 15
	Repeats     bool   // a digit may occur more than once
	LeadingZero bool   // a secret may start with 0
	Guesses     Policy // what may be guessed
}

// A Policy says which codes may be guessed.
type Policy int

// The policies.
const (
	Legal      Policy = iota // any valid secret
	AnyLead                  // the same, but 0 may lead
	Consistent               // only what can still be the secret
	Any                      // any code: 0 may lead and digits may repeat
)

// PolicyNames lists the policies' names, indexed by Policy.
func PolicyNames() []string { return []string{"legal", "any-lead", "consistent", "any"} }

// String returns the policy's name.
func (p Policy) String() string {
	if p < Legal || p > Any {
		return fmt.Sprintf("Policy(%d)", int(p))
	}
	return PolicyNames()[p]
}

// ParsePolicy returns the policy with the given name.
func ParsePolicy(name string) (Policy, error) {
	i := slices.Index(PolicyNames(), name)
	if i < 0 {
		return 0, fmt.Errorf("unknown kind of guesses %q: use %s", name, strings.Join(PolicyNames(), ", "))
	}
	return Policy(i), nil
}

// Numberley returns the rules with four different digits and no leading zero.
func Numberley() Rules { return Rules{Length: 4, High: 9} }

// BullsAndCows returns Numberley's rules with a leading zero allowed.
func BullsAndCows() Rules { return Rules{Length: 4, High: 9, LeadingZero: true} }

// Mastermind returns the rules with four places and six colours, 1 to 6.
func Mastermind() Rules { return Rules{Length: 4, Low: 1, High: 6, Repeats: true, LeadingZero: true} }

// A Preset is a set of rules with a name.
type Preset struct {
	Name     string
	Rules    Rules
	Notation Notation // how the game's players write a reply
}

// Presets lists the named games.
func Presets() []Preset {
	return []Preset{
		{"numberley", Numberley(), CommonPlaced},
		{"bulls-and-cows", BullsAndCows(), PlacedMisplaced},
		{"mastermind", Mastermind(), PlacedMisplaced},
	}
}

// ParseDigits reads a range of digits such as "0-9" or "1-f".
func ParseDigits(text string) (low, high int, err error) {
	first, last, _ := strings.Cut(text, "-")
	a, errA := ParseCode(first)
	b, errB := ParseCode(last)
	if errA != nil || errB != nil || a.Len() != 1 || b.Len() != 1 || a > b {
		return 0, 0, fmt.Errorf("digits %.40q are not an ascending range within 0-f: write one such as 0-9 or 1-6",
			text)
	}
	return a.Digit(0), b.Digit(0), nil
}

// Digits returns the range of digits, as in "0-9".
func (r Rules) Digits() string { return fmt.Sprintf("%x-%x", r.Low, r.High) }

// String describes the rules in words.
func (r Rules) String() string {
	s := fmt.Sprintf("length %d, digits %s, ", r.Length, r.Digits())
	if !r.Repeats {
		s += "no "
	}
	s += "repeats"
	switch {
	case r.Low > 0:
	case r.LeadingZero:
		s += ", 0 may lead"
	default:
		s += ", no leading 0"
	}
	return s + ", " + r.Guesses.String() + " guesses"
}

// SameGame reports whether two sets of rules allow the same secrets and guesses,
// looking past settings that make no difference.
func (r Rules) SameGame(other Rules) bool { return r.simplest() == other.simplest() }

func (r Rules) simplest() Rules {
	r.LeadingZero = r.LeadingZero || r.Low > 0
	if r.Repeats && r.Guesses == Any {
		r.Guesses = AnyLead
	}
	if r.LeadingZero && r.Guesses == AnyLead {
		r.Guesses = Legal
	}
	return r
}

// Validate returns an error if the rules make no sense or leave no secret.
func (r Rules) Validate() error {
	switch digits := r.High - r.Low + 1; {
	case r.Length < 1 || r.Length > MaxLength:
		return fmt.Errorf("length %d is out of range: use 1 to %d", r.Length, MaxLength)
	case r.Low < 0 || r.High > 15 || digits < 1:
		return fmt.Errorf("digits %d to %d are not a range within 0 to 15", r.Low, r.High)
	case r.Guesses < Legal || r.Guesses > Any:
		return fmt.Errorf("unknown kind of guesses %v", r.Guesses)
	case !r.Repeats && r.Length > digits:
		return fmt.Errorf("these rules have no secret: %d different digits cannot be taken from %s; "+
			"shorten the length, widen the digits or allow repeats", r.Length, r.Digits())
	case r.Count() == 0:
		return fmt.Errorf("these rules have no secret: 0 is the only digit and may not lead; " +
			"widen the digits or allow a leading zero")
	}
	return nil
}

// Playable is Validate, and also refuses a game of more than MaxSecrets secrets.
func (r Rules) Playable() error {
	if err := r.Validate(); err != nil {
		return err
	}
	if r.Count() > MaxSecrets {
		return fmt.Errorf("these rules have %d secrets and the limit is %d: shorten the length or narrow the digits",
			r.Count(), MaxSecrets)
	}
	if guesses := r.ForGuesses().Count(); r.Guesses == Any && guesses > MaxSecrets {
		return fmt.Errorf("these rules allow %d guesses and the limit is %d: shorten the length or narrow the digits",
			guesses, MaxSecrets)
	}
	return nil
}

// Count returns the number of secrets.
func (r Rules) Count() int64 {
	count := int64(1)
	for place := range r.Length {
		choices := r.High - r.Low + 1
		if place == 0 && r.Low == 0 && !r.LeadingZero {
			choices--
		} else if !r.Repeats {
			choices -= place
		}
		count *= int64(max(choices, 0))
	}
	return count
}

// Secrets returns every secret in ascending order. The rules must be Playable.
func (r Rules) Secrets() []Code {
	secrets := make([]Code, 0, r.Count())
	var extend func(prefix Code, place int, used uint)
	extend = func(prefix Code, place int, used uint) {
		if place == r.Length {
			secrets = append(secrets, prefix)
			return
		}
		for d := r.Low; d <= r.High; d++ {
			if (r.Repeats || used&(1<<d) == 0) && (r.LeadingZero || place > 0 || d > 0) {
				extend(prefix<<4|Code(d), place+1, used|1<<d)
			}
		}
	}
	extend(NewCode(), 0, 0)
	return secrets
}

// ForGuesses returns the rules whose secrets are the possible opening guesses.
func (r Rules) ForGuesses() Rules {
	r.LeadingZero = r.LeadingZero || r.Guesses == AnyLead || r.Guesses == Any
	r.Repeats = r.Repeats || r.Guesses == Any
	return r
}

// CheckSecret returns an error that names the rule that a code breaks, if any.
func (r Rules) CheckSecret(c Code) error {
	if c.Len() != r.Length {
		return fmt.Errorf("%q has %s, but its length must be %d", c, countDigits(c.Len()), r.Length)
	}
	var used uint
	for place := range r.Length {
		d := c.Digit(place)
		if d < r.Low || d > r.High {
			return fmt.Errorf("%q contains %x, but the digits are %s", c, d, r.Digits())
		}
		if !r.Repeats && used&(1<<d) != 0 {
			return fmt.Errorf("%q repeats the digit %x, but all digits must be different", c, d)
		}
		used |= 1 << d
	}
	if !r.LeadingZero && c.Digit(0) == 0 {
		return fmt.Errorf("%q starts with 0, but a leading zero is not allowed", c)
	}
	return nil
}

// CheckGuess returns an error if a code may not be guessed after the history.
func (r Rules) CheckGuess(c Code, history History) error {
	if err := r.ForGuesses().CheckSecret(c); err != nil || r.Guesses != Consistent {
		return err
	}
	for _, turn := range history {
		if Score(c, turn.Guess) != turn.Reply {
			return fmt.Errorf("%q does not fit the reply to %s, but only consistent guesses are allowed", c, turn.Guess)
		}
	}
	return nil
}

// ParseSecret reads a code and checks that it can be a secret.
func (r Rules) ParseSecret(text string) (Code, error) {
	c, err := ParseCode(text)
	if err != nil {
		return 0, err
	}
	return c, r.CheckSecret(c)
}

// ParseGuess reads a code and checks that it may be guessed after the history.
func (r Rules) ParseGuess(text string, history History) (Code, error) {
	c, err := ParseCode(text)
	if err != nil {
		return 0, err
	}
	return c, r.CheckGuess(c, history)
}

func countDigits(n int) string {
	if n == 1 {
		return "1 digit"
	}
	return fmt.Sprintf("%d digits", n)
}
