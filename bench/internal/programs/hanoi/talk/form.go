package talk

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/bench/internal/programs/printed"
	"github.com/puzzlelab/puzzlelab/internal/lists"
)

// A lineForm says what the tokens of the lines of one shape stand for. Each place may be Unsaid.
type lineForm struct {
	from, to, disk int
	guessesDisk    bool
	saysTarget     bool  // a word marks it
	others         []int // the places of more pegs, where no word says which of them make the move

	pegs     int  // how many it names
	isRemark bool // if it is not a move, it is known to be harmless
	dropped  bool // it could be a move, but this reading does not count it
}

func (f lineForm) isMove() bool { return f.to != Unsaid && (f.from != Unsaid || f.disk != Unsaid) }

// formOf finds the form of some lines of one shape.
func (r Reading) formOf(lines []printed.Line) lineForm {
	f := lineForm{from: Unsaid, to: Unsaid, disk: Unsaid}
	tokens := lines[0].Tokens
	var pegs, small []int // the places of the pegs, and of numbers that could be disks
	for at, t := range tokens {
		switch c := columnOf(lines, at); {
		case c.all(r.isName):
			pegs = append(pegs, at)
		case c.couldBeDisks(tokens[at+1:]):
			small = append(small, at)
		}
		if t.IsNumber() && at > 0 && tokens[at-1].Is("disk", "disc", "ring") {
			f.disk = at
		}
	}
	// What never changes is a word like any other, as the first "a" is in "move a disk from a to c".
	changing := lists.Where(pegs, func(at int) bool { return columnOf(lines, at).varies() })
	names := lists.Map(pegs, func(at int) string { return tokens[at].Text })
	namesAll := len(slices.Compact(slices.Sorted(slices.Values(names)))) > 2
	f.isRemark = len(changing) == 0 && namesAll && f.disk == Unsaid || lines[0].Has("disks", "discs", "rings", "all") ||
		len(listsIn(lines[0])) > 0
	if len(changing) >= 2 {
		pegs = changing
	}
	if len(pegs) == 2 && slices.Contains(pegs, f.disk) && !lines[0].Has("to", "onto") {
		f.disk = Unsaid // as in "disk 1 -> 3", which names two pegs
	}
	f.choosePegs(tokens, lists.Where(pegs, func(at int) bool { return at != f.disk }))
	if f.disk == Unsaid && f.from != Unsaid && len(small) > 0 {
		f.disk, f.guessesDisk = small[0], true
	}
	return f
}

// A column is the tokens at one place on some lines of one shape.
type column struct {
	lines []printed.Line
	at    int
}

func columnOf(lines []printed.Line, at int) column { return column{lines, at} }

func (c column) first() printed.Token { return c.lines[0].Tokens[c.at] }

func (c column) all(test func(printed.Token) bool) bool {
	return !slices.ContainsFunc(c.lines, func(l printed.Line) bool { return !test(l.Tokens[c.at]) })
}

func (c column) varies() bool {
	return !c.all(func(t printed.Token) bool { return t.Text == c.first().Text })
}

// couldBeDisks is given the tokens that follow on the first line.
func (c column) couldBeDisks(after []printed.Token) bool {
	isSmall := func(t printed.Token) bool { return t.IsNumber() && t.Number() <= MaxTrialDisks }
	mayBeSmallest := c.first().Text == "1" && !countsDisks(after)
	return len(c.lines) > 1 && (mayBeSmallest || c.varies()) && c.all(isSmall)
}

// countsDisks reports whether the words after a 1 make it a count, as in "move 1 disk".
func countsDisks(after []printed.Token) bool {
	return len(after) > 0 && after[0].Is("disk", "disks", "disc", "ring", "plate", "个")
}

// choosePegs finds the source and the target among the places of the pegs: by the words before them, or else as
// the last two.
func (f *lineForm) choosePegs(tokens []printed.Token, pegs []int) {
	f.pegs = len(pegs)
	next := new(int) // what the next peg is
	for at, t := range tokens {
		switch {
		case slices.Contains(pegs, at):
			*next, next = at, new(int)
		case t.Is("from", "<-", "source"):
			next = &f.from
		case t.Is("to", "onto", "target", "destination"):
			next = &f.to
		}
	}
	f.saysTarget = f.to != Unsaid
	rest := lists.Where(pegs, func(at int) bool { return at != f.from && at != f.to })
	if f.from == Unsaid && f.to != Unsaid { // the source is the peg before the target
		rest = lists.Where(rest, func(at int) bool { return at < f.to })
	}
	if len(rest) > 2 && f.from == f.to {
		f.others = rest[:len(rest)-2]
	}
	for _, place := range []*int{&f.to, &f.from} {
		if *place == Unsaid && len(rest) > 0 {
			*place, rest = rest[len(rest)-1], rest[:len(rest)-1]
		}
	}
}
