package talk

import (
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/programs/printed"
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

func (f field) isNumber() bool   { return f.lines[0].Tokens[f.at].IsNumber() }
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
	return f.isNumber() &&
		(f.isGoal() || f.is(func(q Question) int64 { return q.One }) || f.is(func(q Question) int64 { return q.Two }))
}

// fieldsOf returns the fields of some lines of one shape, each with its role. The lines may be in every output,
// as a prompt is.
func fieldsOf(lines []occurrence, everywhere bool) (fields []field) {
	var words printed.Line
	for at, t := range lines[0].Tokens {
		if t.IsNumber() || isName(t) {
			fields = append(fields, field{lines: lines, at: at, before: words, role: harmless})
			words = printed.Line{}
			continue
		}
		words.Tokens = append(words.Tokens, t)
		if len(fields) > 0 {
			fields[len(fields)-1].after = words
		}
	}
	// Three bare fields are an answer, as in "4 one 5".
	if len(fields) == 3 && len(lines[0].Tokens) == 3 && (fields[1].isBucket() || isName(lines[0].Tokens[0])) {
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
			f.before.Tokens = lists.Where(f.before.Tokens, func(t printed.Token) bool {
				return !t.Is(countingWords()...)
			})
		}
		placed := placedField{*f, fields[:i], fields[i+1:], everywhere}
		if role, ok := placed.roleByWords(); ok {
			f.role = role
		} else {
			f.role, f.guessed = placed.roleByValues()
		}
	}
	return fields
}

// A placedField is a field among the others of its line. The earlier ones have their roles.
type placedField struct {
	field
	earlier, later []field
	isEverywhere   bool // the line is in every output, as a prompt is
}

func unitsOfActions() []string {
	return strings.Fields("move moves step steps action actions operation operations")
}

func countingWords() []string { return append(unitsOfActions(), "count", "length", "cost") }

// roleByWords returns the role that the words beside a field give it, if they do.
func (f placedField) roleByWords() (_ Role, ok bool) {
	switch {
	case f.isEverywhere && f.isConstant(), f.namesTheStart():
		return harmless, true
	case f.namesABucket():
		return 0, false
	case f.hasUnitOfActions(), f.hasLabelOfActions():
		return Actions, true
	case f.measuresTheSearch():
		return harmless, true
	case f.isCalledOther():
		return Other, true
	}
	return 0, false
}

func (f placedField) isLast() bool { return len(f.later) == 0 }

func (f field) nextWord() printed.Line {
	return printed.Line{Tokens: f.after.Tokens[:min(len(f.after.Tokens), 1)]}
}

// namesTheStart: "starting with bucket 1".
func (f field) namesTheStart() bool {
	return f.isBucket() && f.before.Has("start", "starting", "started", "begin") && !f.before.Has(countingWords()...)
}

// namesABucket: "two", or "jug 2".
func (f field) namesABucket() bool {
	return !f.isNumber() || f.isBucket() && f.before.Has("bucket", "jug") && !f.before.Has(countingWords()...)
}

// hasUnitOfActions: "4 moves".
func (f field) hasUnitOfActions() bool {
	return f.nextWord().Has(unitsOfActions()...) && !f.before.Has(countingWords()...) &&
		(len(f.lines) < 3 || !f.echoes())
}

// hasLabelOfActions: "steps: 4". The word "move" is more often a verb.
func (f placedField) hasLabelOfActions() bool {
	labels := lists.Where(countingWords(), func(word string) bool { return word != "move" })
	mayEchoByChance := f.isLast() && len(f.lines) < 3
	return f.before.Has(labels...) && !f.before.Has("time") && (mayEchoByChance || !f.echoes())
}

// measuresTheSearch: "states visited: 12".
func (f field) measuresTheSearch() bool {
	measuring := strings.Fields("time elapsed took memory nodes states explored visited expanded iterations")
	return f.nextWord().Has(measuring...) || f.before.Has(measuring...)
}

// isCalledOther: "remaining: 5", or "5 in the other".
func (f placedField) isCalledOther() bool {
	if f.before.Has("other", "remaining", "remainder", "leftover") && (f.isLast() || !f.isSize()) {
		return true
	}
	return f.isLast() && f.after.Has("other") && !f.isGoal()
}
