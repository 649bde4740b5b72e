package talk

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/internal/programs/printed"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// This file reads the lines that stand before and after the path, or all of them if there is none.

// A remarkKey tells such lines apart: by their shape, and by how many of that shape came before.
type remarkKey struct {
	shape string
	nth   int
}

type remark struct {
	printed.Line
	key       remarkKey
	afterPath bool
}

// remarksAround returns the lines outside a path, which has some places among them. Lines such as go with every
// step are a part of the path, before its first step or else after its last.
func (r Reading) remarksAround(lines []shaped, places []int) []remark {
	head, tail := lines, []shaped(nil)
	if len(places) > 0 {
		head, tail = lines[:places[0]], lines[places[len(places)-1]+1:]
		for len(head) > 0 && r.isCompanion[head[len(head)-1].shape] {
			head = head[:len(head)-1]
		}
		for len(head) == places[0] && len(tail) > 0 && r.isCompanion[tail[0].shape] && !tail[0].Has("steps", "moves") {
			tail = tail[1:]
		}
	}
	var remarks []remark
	seen := map[string]int{}
	for i, l := range slices.Concat(head, tail) {
		seen[l.shape]++
		remarks = append(remarks, remark{l.Line, remarkKey{l.shape, seen[l.shape]}, i >= len(head)})
	}
	return remarks
}

// A remarkForm is what the trials have shown of one line.
type remarkForm struct {
	fields       []field
	isEverywhere bool // all the trials had it
	isUsual      bool // most had
	isDenial     bool // only those without an answer had
	isUnread     bool // it comes and goes, or changes its words, so it says something
}

// learnRemarks finds the forms of the lines in some outputs.
func (r *Reading) learnRemarks(trials []Trial) {
	found := map[remarkKey][]occurrence{}
	remarks := make([][]remark, len(trials))
	r.isCompanion = map[string]bool{}
	for i, t := range slices.Backward(trials) { // the longer paths first
		lines := linesOf(t.Output, r.prompt, r.perStep)
		_, places := r.steps(lines, t.Question)
		for j := 1; j < len(places); j++ {
			for _, line := range lines[places[j-1]+1 : places[j]] {
				r.isCompanion[line.shape] = true
			}
		}
		remarks[i] = r.remarksAround(lines, places)
		for _, line := range remarks[i] {
			found[line.key] = append(found[line.key], occurrence{line.Line, t})
		}
	}
	r.forms = map[remarkKey]remarkForm{}
	for k, lines := range found {
		f := remarkForm{isEverywhere: len(lines) == len(trials), isUsual: 2*len(lines) > len(trials)}
		lines = lists.Where(lines, func(o occurrence) bool { return !o.Has("-1") })
		if len(lines) > 0 {
			f.fields = fieldsOf(lines, f.isEverywhere)
		}
		r.forms[k] = f
	}
	// Whatever the sizes and the goal, an answer should have the same lines, unless one filling does it.
	answered := lists.Where(trials, func(t Trial) bool { return r.Read(t.Output, t.Question).HasAnswer() })
	ordinary := lists.Where(answered, func(t Trial) bool { return t.Goal != t.One && t.Goal != t.Two })
	for k, lines := range found {
		countIn := func(some []Trial) int {
			return len(lists.Where(lines, func(o occurrence) bool { return slices.Contains(some, o.Trial) }))
		}
		f := r.forms[k]
		f.isDenial = len(answered) > 0 && countIn(answered) == 0 && len(lines) > 1 && lines[0].HasWords()
		f.isUnread = 0 < countIn(ordinary) && countIn(ordinary) < len(ordinary)
		first := remarks[0]
		endsFirst := len(first) > 0 && k == first[len(first)-1].key
		if len(answered) == 0 && endsFirst && !denies(lines[0].Line) {
			f.fields = fieldsOf(lines, false) // it may give one answer to everything
		}
		r.forms[k] = f
	}
}

// A draft is a claim while the lines around its path are read.
type draft struct {
	Claim
	unknowns     []Fact // numbers that nothing explains
	usualDenial  string // a line that seems to deny the goal, but that most outputs have
	aboutBuckets string // a line that speaks of a bucket
}

// readRemarks completes a claim.
func (r Reading) readRemarks(c Claim, remarks []remark, q Question) Claim {
	d := draft{Claim: c}
	for _, line := range remarks {
		f, known := r.forms[line.key]
		if !known {
			f.fields = fieldsOf([]occurrence{{line.Line, Trial{Question: q}}}, false)
			d.IfFailing = append(d.IfFailing, printed.Doubt{Why: "no trial had a line like this", Line: line.String()})
		}
		saysMinusOne := d.addFacts(line, f.fields)
		f.isDenial = f.isDenial || saysMinusOne
		d.addMeaning(line, f)
	}
	if d.Denial != "" {
		return d.denying()
	}
	d.explainUnknowns()
	if !d.HasAnswer() {
		return Claim{Denial: d.usualDenial}
	}
	namesBucket := slices.ContainsFunc(d.Facts, func(f Fact) bool { return f.Role != Actions && f.Role != Other })
	if d.aboutBuckets != "" && len(d.Path) == 0 && !namesBucket {
		d.doubt(unread, d.aboutBuckets)
	}
	return d.Claim
}

func (d *draft) doubt(why, line string) {
	d.Doubts = append(d.Doubts, printed.Doubt{Why: why, Line: line})
}

// addFacts takes in the fields of a line, and reports whether one of them answers with -1.
func (d *draft) addFacts(line remark, fields []field) (saysMinusOne bool) {
	for _, field := range fields {
		fact := Fact{field.role, valueOf(line.Tokens[field.at]), line.String(), field.guessed}
		switch fact.Role {
		case harmless:
			continue
		case unknown:
			d.unknowns = append(d.unknowns, fact)
		default:
			d.Facts = append(d.Facts, fact)
		}
		saysMinusOne = saysMinusOne || fact.Value.Sign() < 0 && line.Has("-1")
	}
	return saysMinusOne
}

// addMeaning takes in what the words of a line say.
func (d *draft) addMeaning(line remark, f remarkForm) {
	switch {
	case f.isDenial || denies(line.Line) && !f.isUsual:
		d.Denial = line.String()
	case denies(line.Line):
		d.usualDenial = line.String()
		followsNumbers := len(d.Facts)+len(d.unknowns) > 0 && len(f.fields) == 0
		if line.afterPath || followsNumbers {
			d.doubt("this line follows an answer, and seems to deny it", line.String())
		}
	case f.isUnread:
		d.doubt(unread, line.String())
	case !f.isEverywhere && line.Has("bucket", "jug", "container") && len(lists.Where(f.fields, field.echoes)) < 3:
		d.aboutBuckets = line.String()
	}
}

// explainUnknowns takes a number that nothing explains for the count, if there is no other.
func (d *draft) explainUnknowns() {
	for _, fact := range d.unknowns {
		_, isCounted := d.Says(Actions)
		fitsPath := len(d.Path) == 0 || fact.Value.Int64() == int64(len(d.Path))
		if isCounted || !fitsPath {
			d.doubt(unread, fact.Line)
			continue
		}
		fact.Role, fact.Guessed = Actions, len(d.unknowns) > 1
		d.Facts = append(d.Facts, fact)
	}
}

// denying returns what is left of a claim that says, after all, that the goal is impossible.
func (c Claim) denying() Claim {
	denial := Claim{Denial: c.Denial}
	isElsewhere := func(f Fact) bool { return f.Role == Actions && f.Line != c.Denial }
	if len(c.Path) > 0 || slices.ContainsFunc(c.Facts, isElsewhere) {
		denial.IfFailing = []printed.Doubt{
			{Why: "this line is taken to say that the goal is impossible", Line: c.Denial},
		}
	}
	return denial
}
