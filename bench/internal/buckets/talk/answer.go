// Package talk reads the answer in what a bucket program prints. It knows neither the rules nor the referee.
package talk

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
)

// The parts of an answer in words, in lower case.
var (
	saysImpossible = lazy.Regexp(`impossible|not possible|no solution|unsolvable|not solvable|unreachable|not reachable|cannot|can't|can not|could not|couldn't|no way|infeasible|not achievable|valueerror|^\W*(none|no|-1)\W*$|[:=] ?(none|no|-1)\W*$`)
	countAfter     = lazy.Regexp(`\b(?:moves|steps|actions|operations|count)\b(?:[\w ]*? is |(?: [a-z]+){0,3}\W{1,4})(\d+)`)
	countBefore    = lazy.Regexp(`(\d+) (?:move|step|action|operation)s?\b`)
	bucketName     = lazy.Regexp(`\b(one|two|first|second)\b|\b(?:bucket|jug)\W{0,3}([12ab])\b`)
	wholeNumber    = lazy.Regexp(`\d+`)
	bareValues     = lazy.Regexp(`(?:^|\n)((?:\W|\d|one\b|two\b)+)$`)
	bothLevels     = lazy.Regexp(`(?:one|bucket 1)\b[^\d\n]+(\d+)[^\n]*?\b(?:two|bucket 2)\b[^\d\n]+(\d+)[^\d]*$`)
	labelledGoal   = lazy.Regexp(`goal[ _]?bucket\W{1,4}(one|two|1|2)\b`)
	labelledOther  = lazy.Regexp(`other(?:[ _]?bucket)?\W{1,4}(\d+)`)
	letter         = lazy.Regexp(`[a-z]`)
	otherWord      = lazy.Regexp(`\bother\b`)
)

// answerLines is how many of a player's last lines its answer may be spread over.
const answerLines = 4

// A Claim is what a program says of a problem. With no Actions, it says that the goal is impossible.
type Claim struct {
	Actions *big.Int
	Bucket  int    // that ends with the goal: 1 or 2, or 0 if it does not say
	Other   *int64 // the litres in the other, if it says
}

// ParseLine reads a bot's answer.
func ParseLine(text string) (Claim, error) {
	fields := strings.Fields(strings.ToLower(text))
	if slices.Equal(fields, []string{"impossible"}) {
		return Claim{}, nil
	}
	if len(fields) == 3 && len(fields[0]) < 39 {
		actions, ok := new(big.Int).SetString(fields[0], 10)
		bucket := map[string]int{"one": 1, "1": 1, "two": 2, "2": 2}[fields[1]]
		other, err := strconv.ParseInt(fields[2], 10, 64)
		if ok && actions.Sign() >= 0 && bucket != 0 && err == nil {
			return Claim{actions, bucket, &other}, nil
		}
	}
	return Claim{}, fmt.Errorf(
		"%.40q is neither `impossible` nor actions, bucket and litres in the other, as in `4 one 5`", text)
}

// ReadAnswer finds the answer in a player's output. Prompts and a list of steps may come
// before it, so it is read from the end. A player may give only the number of actions, or
// that and the bucket.
func ReadAnswer(text string, goal int64) (Claim, error) {
	lines := strings.Split(strings.ToLower(strings.TrimSpace(text)), "\n")
	for len(lines) > 1 && !wholeNumber().MatchString(lines[len(lines)-1]) && !saysImpossible().MatchString(lines[len(lines)-1]) && !bucketName().MatchString(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1] // a farewell
	}
	last := lines[len(lines)-1]
	text = strings.Join(lines[max(len(lines)-answerLines, 0):], "\n")
	count, rest := findCount(text)
	if at := saysImpossible().FindAllStringIndex(last, -1); at != nil && !countAfter().MatchString(last[at[len(at)-1][1]:]) && !countBefore().MatchString(last[at[len(at)-1][1]:]) {
		return Claim{}, nil
	}
	actions, ok := new(big.Int).SetString(count, 10)
	if !ok || actions.BitLen() > 127 {
		return Claim{}, errors.New("its output ends neither with a number of actions nor with a word such as \"impossible\"")
	}
	if m := bothLevels().FindStringSubmatch(rest); m != nil {
		var levels [2]int64
		levels[0], _ = strconv.ParseInt(m[1], 10, 64)
		levels[1], _ = strconv.ParseInt(m[2], 10, 64)
		if i := slices.Index(levels[:], goal); i >= 0 {
			return Claim{actions, i + 1, &levels[1-i]}, nil
		}
	}
	// Labelled lines may come in any order, so also before the count.
	if m := labelledOther().FindStringSubmatch(text); m != nil {
		rest += " other " + m[1]
	}
	if m := labelledGoal().FindStringSubmatch(text); m != nil {
		rest = "bucket " + m[1] + " " + rest
	}
	return Claim{actions, findBucket(rest), findOther(rest, goal)}, nil
}

// findCount returns the number of actions, and the rest of the answer. The count is the
// last number that is called one; or else the first number after the last prompt, as in
// "4 one 5".
func findCount(text string) (count, rest string) {
	var found []int
	for _, pattern := range []*regexp.Regexp{countBefore(), countAfter()} {
		all := pattern.FindAllStringSubmatchIndex(text, -1)
		if len(all) > 0 && (found == nil || all[len(all)-1][0] >= found[1]) {
			found = all[len(all)-1]
		}
	}
	if found == nil {
		from := strings.LastIndexAny(text, ":?>") + 1
		if lines := strings.Split(text[from:], "\n"); len(wholeNumber().FindAllString(lines[len(lines)-1], -1)) > 1 {
			from = len(text) - len(lines[len(lines)-1])
		}
		if bare := bareValues().FindStringSubmatchIndex(text[from:]); bare != nil && wholeNumber().MatchString(text[from+bare[2]:]) {
			from += bare[2] // the lines of words before it are prompts
		}
		at := wholeNumber().FindStringIndex(text[from:])
		if at == nil {
			return "", ""
		}
		return text[from+at[0] : from+at[1]], text[from+at[1]:]
	}
	// The sentence may have begun before the count, but a prompt before it is no part of it.
	begins := strings.LastIndexAny(text[:found[0]], ":?>\n") + 1
	return text[found[2]:found[3]], text[begins:found[0]] + " " + text[found[1]:]
}

// findBucket returns the first bucket that is named, unless it is called the other one.
func findBucket(text string) int {
	if at := otherWord().FindStringIndex(text); at != nil {
		text = text[:at[0]]
	}
	m := bucketName().FindStringSubmatch(text)
	if m == nil {
		numbers := wholeNumber().FindAllString(text, -1)
		if len(numbers) != 2 || letter().MatchString(text) {
			return 0
		}
		m = []string{"", numbers[0], ""} // as in "4 1 5"
	}
	if slices.Contains([]string{"two", "second", "2", "b"}, m[1]+m[2]) {
		return 2
	}
	return 1
}

// findOther returns the litres in the other bucket: the last number that names no bucket.
// Among words that never say "other", it must be the only number beside the goal.
func findOther(text string, goal int64) *int64 {
	text = bucketName().ReplaceAllString(text, " ")
	numbers := wholeNumber().FindAllString(text, -1)
	if letter().MatchString(text) && !otherWord().MatchString(text) {
		if i := slices.Index(numbers, strconv.FormatInt(goal, 10)); i >= 0 {
			numbers = slices.Delete(numbers, i, i+1)
		}
		if len(numbers) > 1 {
			return nil
		}
	}
	if len(numbers) == 0 {
		return nil
	}
	other, _ := strconv.ParseInt(numbers[len(numbers)-1], 10, 64) // one that is too large is wrong too
	return &other
}
