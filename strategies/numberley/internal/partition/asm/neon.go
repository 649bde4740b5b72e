package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// neon is the machine for arm64, which avo does not write. It chooses registers by a linear scan.
type neon struct {
	assembly, stubs strings.Builder

	// For the routine that is being written:
	lines     []func() string // each gives its text once the registers have their numbers
	registers []*register
}

// A register is in use from one line to another.
type register struct {
	isVector    bool
	first, last int
	number      int
}

func (r *register) String() string {
	if r.isVector {
		return fmt.Sprintf("V%d.B16", r.number)
	}
	return fmt.Sprintf("R%d", r.number)
}

func (*neon) width() int { return 16 }

func (n *neon) newRegister(isVector bool) *register {
	r := &register{isVector: isVector, first: len(n.lines), last: len(n.lines)}
	n.registers = append(n.registers, r)
	return r
}

// emit adds a line, which keeps the registers among the operands in use.
func (n *neon) emit(text func() string, operands ...any) {
	for _, operand := range operands {
		if r, ok := operand.(*register); ok {
			r.last = len(n.lines)
		}
	}
	n.lines = append(n.lines, text)
}

func (n *neon) line(format string, operands ...any) {
	n.emit(func() string { return fmt.Sprintf(format, operands...) }, operands...)
}

func number(r any) int { return r.(*register).number }

func (n *neon) routine(name, doc string, parameters []string, body func(...scalar)) {
	name += "NEON"
	signature := fmt.Sprintf("func %s(%s)", name, strings.Join(parameters, ", "))
	fmt.Fprintf(&n.stubs, "\n// %s %s\n//\n//go:noescape\n%s\n", name, doc, signature)
	fmt.Fprintf(&n.assembly, "\n// %s\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", signature, name, 8*len(parameters))
	n.lines, n.registers = nil, nil
	var registers []scalar
	for i, parameter := range parameters {
		registers = append(registers, n.newRegister(false))
		n.line("\tMOVD %s+%d(FP), %v", strings.Fields(parameter)[0], 8*i, registers[i])
	}
	body(registers...)
	n.line("\tRET")
	n.chooseRegisters()
	for _, text := range n.lines {
		fmt.Fprintln(&n.assembly, text())
	}
}

func (n *neon) chooseRegisters() {
	for i, r := range n.registers {
		clashes := func(other *register) bool {
			return other.isVector == r.isVector && other.number == r.number && other.last >= r.first
		}
		for slices.ContainsFunc(n.registers[:i], clashes) {
			r.number++
		}
		if r.number > 31 || !r.isVector && r.number > 15 {
			panic("the routine needs too many registers")
		}
	}
}

func (n *neon) repeat(count scalar, body func()) {
	start := len(n.lines)
	n.line("loop%d:", start)
	body()
	n.line("\tSUBS $1, %v, %v", count, count)
	n.line("\tBNE loop%d", start)
	for _, r := range n.registers {
		if r.first < start && r.last > start { // the next round needs it again
			r.last = len(n.lines) - 1
		}
	}
}

func (n *neon) constant(value int) scalar { return n.copyOf(fmt.Sprint("$", value)) }

func (n *neon) copyOf(s scalar) scalar {
	r := n.newRegister(false)
	n.line("\tMOVD %v, %v", s, r)
	return r
}

func (n *neon) advance(pointer scalar, bytes int) { n.line("\tADD $%d, %v", bytes, pointer) }

func (n *neon) offset(from address) scalar {
	r := n.newRegister(false)
	n.line("\tMOVHU %d(%v), %v", from.bytes, from.base, r)
	return r
}

func (n *neon) load(from address) vector {
	v := n.newRegister(true)
	n.emit(func() string {
		if from.index != nil { // Go's assembler lacks this form
			word := 0x3ce06800 | number(from.index)<<16 | number(from.base)<<5 | v.number
			return fmt.Sprintf("\tWORD $%#x // FMOVQ (%v)(%v), F%d", word, from.base, from.index, v.number)
		}
		return fmt.Sprintf("\tFMOVQ %d(%v), F%d", from.bytes, from.base, v.number)
	}, from.base, from.index)
	return v
}

func (n *neon) table(from address) vector { return n.load(from) }

func (n *neon) store(v vector, to address) {
	n.emit(func() string { return fmt.Sprintf("\tFMOVQ F%d, %d(%v)", number(v), to.bytes, to.base) }, v, to.base)
}

func (n *neon) zero() vector {
	v := n.newRegister(true)
	n.line("\tVMOVI $0, %v", v)
	return v
}

func (n *neon) apply(op operation, a vector, b any) vector {
	v := n.newRegister(true)
	n.write(op, a, b, v)
	return v
}

func (n *neon) update(op operation, a vector, b any) { n.write(op, a, b, a) }

func (n *neon) write(op operation, a, b, result any) {
	if from, ok := b.(address); ok {
		b = n.load(from)
	}
	// Go's assembler has no names for three of the instructions.
	encoded := func(name string, code int, first, second any) {
		n.emit(func() string {
			word := code | number(second)<<16 | number(first)<<5 | number(result)
			return fmt.Sprintf("\tWORD $%#x // %s %v, %v, %v", word, name, second, first, result)
		}, first, second, result)
	}
	switch op {
	case notAnd:
		encoded("VBIC", 0x4e601c00, b, a)
	case add:
		encoded("VUQADD", 0x6e200c00, a, b)
	case subtract:
		encoded("VUQSUB", 0x6e202c00, a, b)
	case lookUp:
		n.line("\tVTBL %v, [%v], %v", b, a, result)
	default:
		mnemonics := map[operation]string{and: "VAND", or: "VORR", xor: "VEOR", lesser: "VUMIN"}
		n.line("\t%s %v, %v, %v", mnemonics[op], b, a, result)
	}
}

func (n *neon) shift(v vector, by int) vector {
	shifted, name := n.newRegister(true), "VSHL"
	if by < 0 {
		name, by = "VUSHR", -by
	}
	n.emit(func() string { return fmt.Sprintf("\t%s $%d, V%d.D2, V%d.D2", name, by, number(v), shifted.number) }, v)
	return shifted
}

func (n *neon) addBits(a, b, c vector) vector {
	n.update(xor, c, b)
	n.line("\tVBIT %v, %v, %v", c, a, b) // where b and c differ, a is the carry
	n.update(xor, a, c)
	return b
}

func (*neon) spare(int) int { return 0 }

func (n *neon) orBoth(a, b, c vector) { n.update(or, a, n.apply(and, b, c)) }

func (n *neon) save(path string) error {
	const heading = "// Code generated by the command in asm. DO NOT EDIT.\n\n//go:build !purego\n\n"
	return errors.Join(
		os.WriteFile(path+".s", []byte(heading+"#include \"textflag.h\"\n"+n.assembly.String()), 0o666),
		os.WriteFile(path+".go", []byte(heading+"package partition\n"+n.stubs.String()), 0o666),
	)
}
