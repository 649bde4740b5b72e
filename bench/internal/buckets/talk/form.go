package talk

import (
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/printed"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// This file finds out what the numbers stand for on a line that is no step. It goes by the words beside them, and
// by how they change with the question.

// An occurrence is a line, and the trial in which it was printed.
type occurrence struct {
	printed.Line
	Trial
}

// A field is a number or the name of a bucket, in all the occurrences of a line.
type field struct {
	lines         []occurrence
	at            int
	before, after printed.Line // the words on each side
	role          Role
	guessed       bool
}

func (f field) first() int64 { return valueOf(f.lines[0].Tokens[f.at]).Int64() }

// isAmong reports whether the value is always one of some that follow from the question.
func (f field) isAmong(values func(Question) []int64) bool {
	return !slices.ContainsFunc(f.lines, func(o occurrence) bool {
		return !slices.Contains(values(o.Question), valueOf(o.Tokens[f.at]).Int64())
	})
}

func (f field) is(value func(Question) int64) bool {
	return f.isAmong(func(q Question) []int64 { return []int64{value(q)} })
}

func (f field) isConstant() bool { return f.is(func(Question) int64 { return f.first() }) }
func (f field) isGoal() bool     { return f.is(func(q Question) int64 { return q.Goal }) }
func (f field) isSize() bool {
	return f.isAmong(func(q Question) []int64 { return []int64{q.One, q.Two} })
}

func (f field) isBucket() bool {
	return f.isAmong(func(Question) []int64 { return []int64{1, 2} })
}

// echoes reports whether the field only repeats a number of the question.
func (f field) echoes() bool {
	return f.lines[0].Tokens[f.at].IsNumber() &&
		(f.isGoal() || f.is(func(q Question) int64 { return q.One }) || f.is(func(q Question) int64 { return q.Two }))
}

// fieldsOf returns the fields of some lines of one shape, each with its role. The lines may be in every output,
// as a prompt is.
func fieldsOf(lines []occurrence, everywhere bool) (fields []field) {
	var words printed.Line
	for at, t := range lines[0].Tokens {
		if t.IsNumber() || isName(t) {
			fields, words = append(fields, field{lines: lines, at: at, before: words, role: harmless}), printed.Line{}
		} else if words.Tokens = append(words.Tokens, t); len(fields) > 0 {
			fields[len(fields)-1].after = words
		}
	}
	if len(fields) == 3 && len(lines[0].Tokens) == 3 && (fields[1].isBucket() || isName(lines[0].Tokens[0])) { // as in "4 one 5"
		fields[0].role, fields[1].role, fields[2].role = Actions, GoalBucket, Other
		if isName(lines[0].Tokens[0]) {
			fields[0].role, fields[1].role = GoalBucket, Actions
		}
		return fields
	}
	for i := range fields {
		f := &fields[i]
		if i > 0 && fields[i-1].role == harmless { // as in "the steps to measure 4 litres are 6"
			f.before.Tokens = slices.Concat(fields[i-1].before.Tokens, f.before.Tokens)
		}
		if slices.ContainsFunc(fields[:i], func(g field) bool { return g.role == Actions }) {
			f.before.Tokens = lists.Where(f.before.Tokens, func(t printed.Token) bool { return !t.Is(countingWords()...) })
		}
		if role, ok := f.roleByWords(fields[i+1:], everywhere); ok {
			f.role = role
		} else {
			f.role, f.guessed = f.roleByValues(fields[:i], fields[i+1:], everywhere)
		}
	}
	return fields
}

func countingWords() []string {
	return strings.Fields("move moves step steps action actions operation operations count length cost")
}

// roleByWords returns the role that the words beside a field give it, if they do.
func (f field) roleByWords(later []field, everywhere bool) (_ Role, ok bool) {
	counting := countingWords()
	measuring := []string{"time", "elapsed", "took", "memory", "nodes", "states", "explored", "visited", "expanded", "iterations"}
	token, isLast := f.lines[0].Tokens[f.at], len(later) == 0
	next := printed.Line{Tokens: f.after.Tokens[:min(len(f.after.Tokens), 1)]}
	switch isName := !token.IsNumber() || f.isBucket() && f.before.Has("bucket", "jug") && !f.before.Has(counting...); {
	case everywhere && f.isConstant(), f.isBucket() && f.before.Has("start", "starting", "started", "begin") && !f.before.Has(counting...):
		return harmless, true
	case isName:
		return 0, false
	case next.Has(counting[:8]...) && !f.before.Has(counting...) && (len(f.lines) < 3 || !f.echoes()):
		return Actions, true
	case f.before.Has(counting[1:]...) && !f.before.Has("time") && (isLast && len(f.lines) < 3 || !f.echoes()):
		return Actions, true
	case next.Has(measuring...) || f.before.Has(measuring...):
		return harmless, true
	case f.before.Has("other", "remaining", "remainder", "leftover") && (isLast || !f.isSize()), isLast && f.after.Has("other") && !f.isGoal():
		return Other, true
	}
	return 0, false
}

// roleByValues returns the role that the values of a field fit, and whether that is only a guess.
func (f field) roleByValues(earlier, later []field, everywhere bool) (_ Role, guessed bool) {
	has := func(role Role) bool {
		return slices.ContainsFunc(earlier, func(f field) bool { return f.role == role })
	}
	isLabel := func(f field) bool { return f.isBucket() && f.isConstant() } // as the 1 in "jug 1: 3"
	isBare := len(f.lines[0].Tokens) == len(earlier)+1+len(later)
	isLevel := f.isAmong(func(q Question) []int64 { return []int64{0, q.One, q.Two, q.Goal} })
	switch {
	case isLabel(f) && slices.ContainsFunc(slices.Concat(earlier, later), func(g field) bool { return isLabel(g) && g.first() != f.first() }) &&
		!f.before.Has("goal"):
		return harmless, false
	case f.echoes() && (everywhere || !isBare), everywhere && f.is(func(q Question) int64 { return q.Start }):
		return harmless, false
	case isLabel(f) && len(later) > 0 && !later[0].isGoal() && !later[0].after.Has("moves", "steps") && !later[0].before.Has("other") && !isBare:
		return harmless, false
	case len(earlier) > 0 && isLabel(earlier[len(earlier)-1]) && earlier[len(earlier)-1].role == harmless && !isLabel(f) && !f.isConstant():
		return InOne + Role(earlier[len(earlier)-1].first()-1), !isLevel
	case f.isBucket() && !f.isConstant() && (has(GoalBucket) || f.before.Has("other")):
		return OtherBucket, true
	case f.isBucket() && (!f.isConstant() || f.before.Has("goal", "final") || !f.lines[0].Tokens[f.at].IsNumber() && isBare):
		return GoalBucket, !isBare && !f.before.Has("goal", "final", "in") && (len(later) == 0 || !later[0].isGoal())
	case f.isConstant() && f.first() == 0 && len(lists.Where(f.lines[0].Tokens, func(t printed.Token) bool { return t.Text == "0" })) >= 2:
		return harmless, false // where it starts
	case f.isConstant() || !isLevel || f.echoes():
		return unknown, false
	case f.isSize():
		return GoalSize, true
	case f.isAmong(func(q Question) []int64 { return []int64{0, q.One, q.Two} }):
		return Other, true
	case has(InOne):
		return InTwo, true
	}
	return InOne, true
}
