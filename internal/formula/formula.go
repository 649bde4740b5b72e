// Package formula reads a score such as sum(n^2) or max(n), and works out the cost of each
// size of cell, to the same bits on every CPU.
package formula

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
)

// A Formula is the sum or the maximum of a cost over the cells.
type Formula struct {
	IsMax   bool
	program *vm.Program
}

const longest = 1000 // characters

// variables is what a formula can refer to.
type variables struct {
	N float64 `expr:"n"`
}

var outline = lazy.Regexp(`(?s)^\s*(sum|max)\s*\((.*)\)\s*$`)

// Parse reads "sum(EXPRESSION)" or "max(EXPRESSION)". An error names the place.
func Parse(text string) (*Formula, error) {
	at := outline().FindStringSubmatchIndex(text)
	if at == nil || len(text) > longest || closesEarly(text[at[4]:at[5]]) {
		return nil, fmt.Errorf(
			"a formula is one sum(…) or max(…) around a cost for a cell of size n, such as sum(n^2), "+
				"in at most %d characters", longest)
	}
	// The library would pass over a comment.
	if comment := max(strings.Index(text, "//"), strings.Index(text, "/*")); comment >= 0 {
		return nil, fmt.Errorf("at column %d: %s is no operator; to divide and round down, write floor(n/2)",
			comment+1, text[comment:comment+2])
	}
	checker := new(arithmetic)
	options := []expr.Option{
		expr.Env(variables{}), expr.DisableAllBuiltins(), expr.Patch(checker), expr.Optimize(false),
	}
	for name, f := range functions() {
		options = append(options, expr.Function(name, f.call(name)))
	}
	program, err := expr.Compile(strings.ReplaceAll(text[at[4]:at[5]], "\n", " "), options...)
	if checker.err != nil {
		err = checker.err
	}
	if place, ok := errors.AsType[*file.Error](err); ok {
		if strings.HasPrefix(place.Message, "unexpected token") {
			place.Message = "this is incomplete or out of place; " +
				"a cost has n, numbers, + - * / % ^, conditions, and functions such as log(n)"
		}
		return nil, fmt.Errorf("at column %d: %s", at[4]+max(place.From, place.Column)+1, place.Message)
	}
	if err != nil {
		return nil, fmt.Errorf("at column %d: %w", at[4]+1, err)
	}
	return &Formula{text[at[2]:at[3]] == "max", program}, nil
}

// closesEarly reports whether a text closes a bracket that it has not opened.
func closesEarly(text string) bool {
	depth := 0
	return strings.ContainsFunc(text, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		return depth < 0
	})
}

// Costs returns the cost of each size up to some size. That of size 0 is 0.
func (f *Formula) Costs(largest int) ([]float64, error) {
	costs, machine := make([]float64, largest+1), new(vm.VM)
	for size := 1; size <= largest; size++ {
		value, err := machine.Run(f.program, variables{float64(size)})
		if place, ok := errors.AsType[*file.Error](err); ok {
			err = errors.New(place.Message)
		}
		if err != nil {
			return nil, fmt.Errorf("for n = %d: %w", size, err)
		}
		costs[size] = number(value)
		if math.IsNaN(costs[size]) || math.IsInf(costs[size], 0) {
			return nil, fmt.Errorf("it is not finite for n = %d, and cells have from 1 to %d candidates", size, largest)
		}
	}
	return costs, nil
}

// number takes a condition for 1 or 0.
func number(value any) float64 {
	switch v := value.(type) {
	case float64:
		return v
	case bool:
		if v {
			return 1
		}
		return 0
	}
	return math.NaN()
}

// arithmetic keeps the library's language to numbers and conditions, since a formula can
// come from a file. It also turns the operators that depend on the CPU into calls.
type arithmetic struct{ err error }

// Visit implements ast.Visitor.
func (a *arithmetic) Visit(node *ast.Node) {
	call := func(name string, args ...ast.Node) {
		ast.Patch(node, &ast.CallNode{Callee: &ast.IdentifierNode{Value: name}, Arguments: args})
	}
	switch n := (*node).(type) {
	case *ast.IntegerNode:
		ast.Patch(node, &ast.FloatNode{Value: float64(n.Value)}) // so that nothing wraps round
		return
	case *ast.FloatNode, *ast.BoolNode, *ast.IdentifierNode, *ast.ConditionalNode, *ast.CallNode:
		return
	case *ast.UnaryNode:
		if n.Operator == "-" || n.Operator == "+" {
			n.Node = asNumber(n.Node)
		}
		return
	case *ast.BinaryNode:
		functionFor := map[string]string{"^": "pow", "**": "pow", "%": "mod"}
		if name, ok := functionFor[n.Operator]; ok {
			call(name, n.Left, n.Right)
			return
		}
		if slices.Contains(strings.Fields("+ - * /"), n.Operator) {
			n.Left, n.Right = asNumber(n.Left), asNumber(n.Right)
			return
		}
		if slices.Contains(strings.Fields("< <= > >= == != && || and or"), n.Operator) {
			return
		}
	}
	if a.err == nil {
		a.err = &file.Error{
			Location: (*node).Location(),
			Message:  "a formula may have only arithmetic, conditions and functions of numbers",
		}
	}
}

// asNumber lets a condition take part in arithmetic: the functions take it for 1 or 0.
func asNumber(node ast.Node) ast.Node {
	operator := "+"
	switch n := node.(type) {
	case *ast.UnaryNode:
		operator = n.Operator
	case *ast.BinaryNode:
		operator = n.Operator
	}
	if slices.Contains(strings.Fields("+ - * /"), operator) {
		return node
	}
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: "abs"}, Arguments: []ast.Node{node}}
}

// Substitute writes a value in place of a parameter, and reports whether the formula had it.
func Substitute(text, parameter, value string) (string, bool) {
	if strings.HasPrefix(value, "-") {
		value = "(" + value + ")"
	}
	word := regexp.MustCompile(`\b` + regexp.QuoteMeta(parameter) + `\b`)
	return word.ReplaceAllLiteralString(text, value), word.MatchString(text)
}
