package talk

import (
	"math/big"
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/internal/programs/printed"
	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// A Trial is a question, and all that a program printed for it.
type Trial struct {
	Question
	Output string
}

// A Reading is one way to read a program.
type Reading struct {
	pathForm
	prompt      string
	isCompanion map[string]bool          // for the shapes of the lines that stand between steps
	forms       map[remarkKey]remarkForm // of the lines that are no steps
}

// A shaped line has been given its shape.
type shaped struct {
	printed.Line
	shape string
}

func linesOf(output, prompt string, perStep int) []shaped {
	return lists.Map(printed.Cut(printed.Lines(output, prompt), perStep, printed.Token.IsNumber),
		func(l printed.Line) shaped {
			return shaped{l, l.Shape(isName)}
		})
}

func isName(t printed.Token) bool {
	return t.Is("one", "first", "two", "second") || slices.Contains([]string{"A", "B", "X", "Y"}, t.Text)
}

// valueOf returns a token's number, or 1 or 2 for the name of a bucket, or else 0.
func valueOf(t printed.Token) *big.Int {
	switch {
	case t.IsNumber():
		n, _ := new(big.Int).SetString(t.Text, 10)
		return n
	case t.Is("one", "first") || t.Text == "A" || t.Text == "X":
		return big.NewInt(1)
	case isName(t):
		return big.NewInt(2)
	}
	return new(big.Int)
}

var negation = lazy.Regexp(
	`(?i)\b(no|not|none|null|nil|false|never|cannot|unable|error|invalid|fail\w*|(im|in|un)\w+ble|` +
		`unsolved|exceeds|too (big|large)|(greater|larger|bigger) than)\b|n['’]t\b|valueerror|(^|[^\w-])-1\b|[无不没]`)

// denies reports whether a line could say that the goal is impossible.
func denies(line printed.Line) bool { return negation().MatchString(line.Text) }

// Learn finds out how to read a program. Of the ways in which its outputs could be paths it takes the one with
// the most merit, if any has some. The merit must rest on the rules alone.
func Learn(trials []Trial, merit func(Question, []Step) int) Reading {
	r := Reading{prompt: printed.Prompt(lists.Map(trials, func(t Trial) string { return t.Output }))}
	most, uncut := 0, 0
	for _, perStep := range []int{0, 2, 3} {
		outputs := lists.Map(trials, func(t Trial) []shaped { return linesOf(t.Output, r.prompt, perStep) })
		if lines := len(slices.Concat(outputs...)); perStep == 0 {
			uncut = lines
		} else if lines < uncut+len(trials) {
			continue // no line holds many steps
		}
		for _, form := range pathForms(outputs, perStep) {
			sum := 0
			for i, lines := range outputs {
				path, _ := form.steps(lines, trials[i].Question)
				sum += merit(trials[i].Question, path)
			}
			if sum > most {
				r.pathForm, most = form, sum
			}
		}
	}
	r.learnRemarks(lists.Where(trials, func(t Trial) bool { return t.Output != "" }))
	return r
}

// HasPath reports whether the program is read as printing a path.
func (r Reading) HasPath() bool { return r.isStep != nil }

const unread = "this line is not read, but it may be a part of the answer"

// Read returns what a program claims in its output for a question.
func (r Reading) Read(output string, q Question) (c Claim) {
	lines := linesOf(output, r.prompt, r.perStep)
	path, places := r.steps(lines, q)
	c.Path, c.FromEmpty = path, len(places) > len(path)
	for _, at := range places {
		if _, known := r.isStep[lines[at].shape]; !known {
			c.IfFailing = append(c.IfFailing, printed.Doubt{
				Why:  "this line is taken for a step",
				Line: lines[at].String(),
			})
		}
	}
	if i := slices.IndexFunc(path, func(s Step) bool { return s.Levels == nil && r.hasLitres(s.Line, q) }); i >= 0 {
		c.Doubts = append(c.Doubts, printed.Doubt{
			Why:  "the numbers on this line are not read as the litres in the buckets",
			Line: path[i].Line.String(),
		})
	}
	if r.backward && len(path) > 1 {
		c.Doubts = append(c.Doubts, printed.Doubt{
			Why:  "its path is read backward, and so begins with",
			Line: path[0].Line.String(),
		})
	}
	all := lists.Map(lines, func(l shaped) printed.Line { return l.Line })
	if line, found := printed.Stray(all, places, func(printed.Line) bool { return true }); found {
		c.Doubts = append(c.Doubts, printed.Doubt{Why: unread, Line: line.String()})
	}
	return r.readRemarks(c, r.remarksAround(lines, places), q)
}
