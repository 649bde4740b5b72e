package main

// A machine writes routines for one instruction set.
type machine interface {
	// width is the number of bytes in a vector.
	width() int
	// spare is the number of registers that a loop over candidates can keep besides two for each place.
	spare(places int) int
	// routine writes one routine. Its parameters are Go declarations of one name each, and
	// body gets a register for each.
	routine(name, doc string, parameters []string, body func(parameters ...scalar))
	// repeat runs body count times, which must be at least once.
	repeat(count scalar, body func())

	constant(n int) scalar
	copyOf(s scalar) scalar
	advance(pointer scalar, bytes int)
	// offset loads 16 bits.
	offset(from address) scalar

	load(from address) vector
	// table loads 16 bytes into every 16 bytes of a vector.
	table(from address) vector
	store(v vector, to address)
	zero() vector
	// apply returns a new vector. The second operand may be an address.
	apply(op operation, a vector, b any) vector
	// update is apply with the result in the first operand, for what a loop carries along.
	update(op operation, a vector, b any)
	// orBoth sets in a the bits that both b and c have.
	orBoth(a, b, c vector)
	// shift moves the bits of each 64-bit word: left if by is positive, and otherwise right.
	shift(v vector, by int) vector
	// addBits is a full adder for each bit. It leaves the sum in a, and may overwrite b and c.
	addBits(a, b, c vector) (carry vector)
}

// Scalars and vectors are a machine's own names for registers.
type (
	scalar any
	vector any
)

// An address is base + index + bytes. It has an index or bytes, never both.
type address struct {
	base, index scalar
	bytes       int
}

func at(base scalar, bytes int) address { return address{base: base, bytes: bytes} }

type operation int

// The operations on bits.
const (
	and operation = iota
	or
	xor
	notAnd // ^a & b
)

// The operations on bytes.
const (
	add      = notAnd + 1 + iota // a + b, but at most 255
	subtract                     // a - b, but at least 0
	lesser                       // min(a, b)
	lookUp                       // a[b], in a table of 16
)
