// Package numberley defines the number-guessing game and its relatives, bulls
// and cows and Mastermind.
//
// One player holds a secret, a [Code] that obeys the [Rules]. The other makes a
// guess and hears a [Reply]. The secrets that agree with every reply so far are
// the candidates; a guess splits them into cells, one for each reply. A
// [Guesser] chooses the guess for a [Position], and a [Tree] records all its
// choices.
//
// Everything here is written for clarity. The referee relies on it, and the
// tuned code in the packages below is tested against it.
package numberley
