package talk

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/internal/programs/printed"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// This file finds out what a number stands for from how it changes with the question, where no word says so.

// roleByValues returns the role of the first rule that fits a field, and whether that is only a guess.
func (f placedField) roleByValues() (_ Role, guessed bool) {
	switch {
	case f.isOneOfTwoLabels(), f.repeatsTheQuestion(), f.labelsTheNext():
		return harmless, false
	case f.followsALabel():
		label := f.earlier[len(f.earlier)-1].first()
		return InOne + Role(label-1), !f.isLevel()
	case f.namesTheOtherBucket():
		return OtherBucket, true
	case f.namesTheGoalBucket():
		return GoalBucket, !f.isSurelyTheGoalBucket()
	case f.isOfTheEmptyStart():
		return harmless, false
	case f.isConstant() || !f.isLevel() || f.echoes():
		return unknown, false
	case f.isSize():
		return GoalSize, true
	case f.isEmptyOrFull():
		return Other, true
	case f.comesAfter(InOne):
		return InTwo, true
	}
	return InOne, true
}

// isLabel: the 1 in "jug 1: 3".
func (f field) isLabel() bool { return f.isBucket() && f.isConstant() }

// isLevel reports whether it could be the litres in a bucket at the end of a solution.
func (f field) isLevel() bool {
	return f.isAmong(func(q Question) []int64 { return []int64{0, q.One, q.Two, q.Goal} })
}

func (f field) isEmptyOrFull() bool {
	return f.isAmong(func(q Question) []int64 { return []int64{0, q.One, q.Two} })
}

// isBare reports whether its line has no words.
func (f placedField) isBare() bool { return len(f.lines[0].Tokens) == len(f.earlier)+1+len(f.later) }

func (f placedField) comesAfter(role Role) bool {
	return slices.ContainsFunc(f.earlier, func(other field) bool { return other.role == role })
}

// isOneOfTwoLabels: the 1 or the 2 in "jug 1: 3, jug 2: 4".
func (f placedField) isOneOfTwoLabels() bool {
	isOtherLabel := func(other field) bool { return other.isLabel() && other.first() != f.first() }
	return f.isLabel() && slices.ContainsFunc(slices.Concat(f.earlier, f.later), isOtherLabel) && !f.before.Has("goal")
}

// repeatsTheQuestion: the 4 in "to measure 4 litres".
func (f placedField) repeatsTheQuestion() bool {
	if f.isEverywhere {
		return f.echoes() || f.is(func(q Question) int64 { return q.Start })
	}
	return f.echoes() && !f.isBare()
}

// labelsTheNext: the 1 in "bucket 1 holds 3", but not in "bucket 1 after 4 moves".
func (f placedField) labelsTheNext() bool {
	if !f.isLabel() || f.isLast() || f.isBare() {
		return false
	}
	next := f.later[0]
	return !next.isGoal() && !next.after.Has("moves", "steps") && !next.before.Has("other")
}

// followsALabel: the 3 in "bucket 1 holds 3".
func (f placedField) followsALabel() bool {
	if len(f.earlier) == 0 || f.isConstant() {
		return false
	}
	previous := f.earlier[len(f.earlier)-1]
	return previous.isLabel() && previous.role == harmless
}

// namesTheOtherBucket: the 2 in "the goal is in 1, and 2 holds 5".
func (f placedField) namesTheOtherBucket() bool {
	return f.isBucket() && !f.isConstant() && (f.comesAfter(GoalBucket) || f.before.Has("other"))
}

// namesTheGoalBucket: a bucket that changes with the question, "goal bucket: 1", or "one" alone.
func (f placedField) namesTheGoalBucket() bool {
	return f.isBucket() && (!f.isConstant() || f.before.Has("goal", "final") || !f.isNumber() && f.isBare())
}

func (f placedField) isSurelyTheGoalBucket() bool {
	return f.isBare() || f.before.Has("goal", "final", "in") || !f.isLast() && f.later[0].isGoal()
}

// isOfTheEmptyStart: a 0 in "start: (0, 0)".
func (f field) isOfTheEmptyStart() bool {
	zeros := lists.Where(f.lines[0].Tokens, func(t printed.Token) bool { return t.Text == "0" })
	return f.isConstant() && f.first() == 0 && len(zeros) >= 2
}
