// Package talk reads the moves in what a Hanoi program prints. It knows neither the rules nor the referee.
//
// [Readings] lists the ways to read a program, from what it prints for some small towers. One of them is then
// used for every tower.
package talk

import (
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/bench/internal/programs/printed"
	"github.com/puzzlelab/puzzlelab/internal/lazy"
)

// A Move is a move as a program put it into words.
type Move struct {
	From, To int  // the places of the pegs among their names; From is Unsaid if only the disk is named
	Disk     int  // as the program numbers it, or Unsaid
	Guessed  bool // no word says that this number is the disk's
	Line     printed.Line
}

// Unsaid stands for what a move leaves out.
const Unsaid = -1

// A Claim is all that is read in one output.
type Claim struct {
	Moves  []Move
	Doubts []printed.Doubt
	// Skips says that a line among the moves is left out although it looks just like one more.
	Skips bool
}

// A Reading is one way to read a program. The zero Reading finds nothing.
type Reading struct {
	Names []string // of the pegs, the source first and the target last

	// IsPlain says that its moves are all the lines that name two pegs and are no remarks.
	IsPlain bool

	prompt   string
	perMove  int                 // if not 0, a line holds many moves, each of so many fields
	towers   bool                // the moves are those between pictures of the towers
	forms    map[string]lineForm // by the shape of their lines
	constant map[string]bool     // the lines that it prints for every tower
}

var spareName = lazy.Regexp(`(?i)^(aux|spare|temp|tmp|help|via|inter|buffer|using)`)

const mayBeAMove = "this line is not counted as a move, but it may be one"

// Read returns the moves in the output for a tower of some disks.
func (r Reading) Read(output string, disks int) (c Claim) {
	if r.Names == nil {
		return c
	}
	lines := r.lines(output)
	if r.towers {
		return r.readTowers(lines, disks)
	}
	places := r.readMoves(&c, lines, disks)
	if len(places) == 0 {
		return c
	}
	if line, found := printed.Stray(lines, places, r.isUnexplained); found {
		c.doubt(mayBeAMove, line)
		f := r.forms[line.Shape(r.isName)]
		c.Skips = f.pegs == 2 && f.dropped
	}
	if spareName().MatchString(r.target()) {
		c.doubt("the tower ends on the peg that it calls "+r.target(), c.Moves[len(c.Moves)-1].Line)
	}
	r.checkCounts(&c, lines[:places[0]], lines[places[len(places)-1]+1:], disks)
	return c
}

func (r Reading) target() string { return r.Names[len(r.Names)-1] }

// doubt records the first line for each reason.
func (c *Claim) doubt(why string, line printed.Line) {
	if !slices.ContainsFunc(c.Doubts, func(d printed.Doubt) bool { return d.Why == why }) {
		c.Doubts = append(c.Doubts, printed.Doubt{Why: why, Line: line.String()})
	}
}

// readMoves gives a claim the moves among some lines, and returns their places.
func (r Reading) readMoves(c *Claim, lines []printed.Line, disks int) (places []int) {
	isAnnounced := false // a remark before the moves has named the target
	for i, line := range lines {
		f, known := r.formFor(line)
		if !f.isMove() {
			continue
		}
		m, isWhole := r.moveIn(line, f)
		counts := known && !f.dropped
		switch {
		case counts && isWhole:
			c.Moves = append(c.Moves, m)
			places = append(places, i)
		case counts || !f.isRemark:
			c.doubt(mayBeAMove, line)
		case len(places) == 0 && !isAnnounced && f.saysTarget:
			isAnnounced = true
			if line.Tokens[f.to].Text != r.target() && disks > 1 {
				c.doubt("this line names another target than the peg on which the tower ends", line)
			}
		}
	}
	return places
}

// checkCounts doubts a line before or after the moves that gives another number of them.
func (r Reading) checkCounts(c *Claim, before, after []printed.Line, disks int) {
	for i, line := range slices.Concat(before, after) {
		isBanner := r.constant[line.Text] && (i < len(before) || !line.Has("moves", "steps"))
		if !isBanner && miscounts(line, len(c.Moves), disks) {
			c.doubt("this line seems to count the moves, but as many were not read", line)
		}
	}
}

// lines splits an output, with each name of a peg as one token.
func (r Reading) lines(output string) []printed.Line {
	lines := printed.Lines(output, r.prompt)
	if r.perMove > 0 {
		numbered := printed.Token{Text: r.Names[0]}.IsNumber()
		lines = printed.Cut(r.joinNames(lines), r.perMove, func(t printed.Token) bool {
			return r.isName(t) || numbered && t.IsNumber()
		})
	}
	return r.joinNames(lines)
}

// joinNames makes one token of a name such as "New York", and two of a move such as "AC".
func (r Reading) joinNames(lines []printed.Line) []printed.Line {
	for i, l := range lines {
		tokens := make([]printed.Token, 0, len(l.Tokens))
		for _, t := range l.Tokens {
			start := t.End - len(t.Text)
			longer := slices.IndexFunc(r.Names, func(name string) bool {
				return len(name) > len(t.Text) && strings.HasPrefix(l.Text[start:], name) &&
					slices.ContainsFunc(l.Tokens, func(last printed.Token) bool { return last.End == start+len(name) })
			})
			first := printed.Token{Text: t.Text[:1], End: start + 1}
			second := printed.Token{Text: t.Text[1:], End: t.End}
			switch {
			case len(tokens) > 0 && t.End <= tokens[len(tokens)-1].End:
			case longer >= 0:
				tokens = append(tokens, printed.Token{Text: r.Names[longer], End: start + len(r.Names[longer])})
			case len(t.Text) == 2 && !t.IsNumber() && r.isName(first) && r.isName(second):
				tokens = append(tokens, first, second)
			default:
				tokens = append(tokens, t)
			}
		}
		lines[i].Tokens = tokens
	}
	return lines
}

func (r Reading) isName(t printed.Token) bool { return slices.Contains(r.Names, t.Text) }

// moveIn returns the move on a line of some form, if it has one.
func (r Reading) moveIn(line printed.Line, f lineForm) (m Move, ok bool) {
	if !f.isMove() {
		return m, false
	}
	m = Move{From: Unsaid, To: slices.Index(r.Names, line.Tokens[f.to].Text), Disk: Unsaid, Line: line}
	if f.disk != Unsaid {
		m.Disk = int(line.Tokens[f.disk].Number())
		m.Guessed = f.guessesDisk
	}
	if f.from != Unsaid {
		m.From = slices.Index(r.Names, line.Tokens[f.from].Text)
	}
	return m, m.To >= 0 && (m.From >= 0 || f.from == Unsaid)
}

// isUnexplained reports whether a line between two moves says something that is not known to be harmless.
func (r Reading) isUnexplained(line printed.Line) bool {
	f, _ := r.formFor(line)
	return line.HasWords() && !f.isRemark
}

// formFor returns the form of a line, and whether the trials had one of its shape.
func (r Reading) formFor(line printed.Line) (f lineForm, known bool) {
	f, known = r.forms[line.Shape(r.isName)]
	if !known {
		f = r.formOf([]printed.Line{line})
	}
	return f, known
}

// miscounts reports whether a line seems to give another number of moves than was read.
func miscounts(line printed.Line, moves, disks int) bool {
	says := func(test func(n int64) bool) bool {
		return slices.ContainsFunc(line.Tokens, func(t printed.Token) bool { return t.IsNumber() && test(t.Number()) })
	}
	isAboutMoves := len(line.Tokens) == 1 || line.Has("moves", "steps", "total")
	return !says(func(n int64) bool { return n == int64(moves) }) && says(func(n int64) bool {
		isClose := moves > 3 && (n == int64(moves)-1 || n == int64(moves)+1)
		return n != int64(disks) && (isClose || isAboutMoves && !line.Has("time", "calls"))
	})
}
