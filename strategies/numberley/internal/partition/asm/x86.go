package main

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// x86 is the machine for AVX2 or AVX-512. avo chooses its registers.
type x86 struct {
	avx512 bool
	labels int
}

// either returns what stands for AVX2 or for AVX-512.
func either[T any](x *x86, avx2, avx512 T) T {
	if x.avx512 {
		return avx512
	}
	return avx2
}

func (x *x86) width() int { return either(x, 32, 64) }

func (x *x86) spare(places int) int { return max(either(x, 16, 32)-2*places-5, 0) }

func (x *x86) routine(name, doc string, parameters []string, body func(...scalar)) {
	name += either(x, "AVX2", "AVX512")
	build.TEXT(name, build.NOSPLIT, "func("+strings.Join(parameters, ", ")+")")
	build.Doc(name + " " + doc)
	build.Pragma("noescape")
	var registers []scalar
	for i := range parameters {
		registers = append(registers, build.Load(build.ParamIndex(i), build.GP64()))
	}
	x.labels = 0
	body(registers...)
	build.VZEROUPPER()
	build.RET()
}

func (x *x86) repeat(count scalar, body func()) {
	x.labels++
	label := fmt.Sprint("loop", x.labels)
	build.Label(label)
	body()
	build.DECQ(x.operand(count))
	build.JNZ(operand.LabelRef(label))
}

// operand turns a scalar, a vector or an address into what avo takes.
func (*x86) operand(v any) operand.Op {
	a, ok := v.(address)
	if !ok {
		return v.(operand.Op)
	}
	memory := operand.Mem{Base: a.base.(reg.Register), Disp: a.bytes}
	if a.index != nil {
		memory.Index, memory.Scale = a.index.(reg.Register), 1
	}
	return memory
}

func (x *x86) constant(n int) scalar { return x.copyOf(operand.U32(n)) }

func (x *x86) copyOf(s scalar) scalar {
	r := build.GP64()
	build.MOVQ(x.operand(s), r)
	return r
}

func (x *x86) advance(pointer scalar, bytes int) { build.ADDQ(operand.I32(bytes), x.operand(pointer)) }

func (x *x86) offset(from address) scalar {
	r := build.GP64()
	build.MOVWQZX(x.operand(from), r)
	return r
}

func (x *x86) newVector() reg.VecVirtual { return either(x, build.YMM, build.ZMM)() }

func (x *x86) move(from, to any) {
	if x.avx512 {
		build.VMOVDQU64(x.operand(from), x.operand(to))
	} else {
		build.VMOVDQU(x.operand(from), x.operand(to))
	}
}

func (x *x86) load(from address) vector {
	v := x.newVector()
	x.move(from, v)
	return v
}

func (x *x86) table(from address) vector {
	v := x.newVector()
	if x.avx512 {
		build.VBROADCASTI32X4(x.operand(from), v)
	} else {
		build.VBROADCASTI128(x.operand(from), v)
	}
	return v
}

func (x *x86) store(v vector, to address) { x.move(v, to) }

func (x *x86) zero() vector {
	v := x.newVector()
	x.update(xor, v, v)
	return v
}

func (x *x86) apply(op operation, a vector, b any) vector {
	v := x.newVector()
	x.write(op, a, b, v)
	return v
}

func (x *x86) update(op operation, a vector, b any) { x.write(op, a, b, a) }

func (x *x86) write(op operation, a, b, result any) {
	type instruction = func(...operand.Op)
	fixed := func(f func(a, b, c operand.Op)) instruction {
		return func(ops ...operand.Op) { f(ops[0], ops[1], ops[2]) }
	}
	instructions := map[operation]instruction{
		and:      either(x, fixed(build.VPAND), build.VPANDQ),
		or:       either(x, fixed(build.VPOR), build.VPORQ),
		xor:      either(x, fixed(build.VPXOR), build.VPXORQ),
		notAnd:   either(x, fixed(build.VPANDN), build.VPANDNQ),
		add:      build.VPADDUSB,
		subtract: build.VPSUBUSB,
		lesser:   build.VPMINUB,
		lookUp:   build.VPSHUFB,
	}
	instructions[op](x.operand(b), x.operand(a), x.operand(result))
}

// where returns the lanes in which the bits of three vectors pass a test. Only AVX-512 has it.
func (x *x86) where(a, b, c vector, test func(a, b, c int) bool) vector {
	truth, v := 0, x.newVector()
	for i := range 8 {
		if test(i>>2, i>>1&1, i&1) {
			truth |= 1 << i
		}
	}
	x.move(a, v)
	build.VPTERNLOGQ(operand.U8(truth), x.operand(c), x.operand(b), v)
	return v
}

func (x *x86) orBoth(a, b, c vector) {
	if x.avx512 {
		build.VPTERNLOGQ(operand.U8(0xf8), x.operand(c), x.operand(b), x.operand(a))
	} else {
		x.update(or, a, x.apply(and, b, c))
	}
}

func (x *x86) shift(v vector, by int) vector {
	shifted := x.newVector()
	if by > 0 {
		build.VPSLLQ(operand.U8(by), x.operand(v), shifted)
	} else {
		build.VPSRLQ(operand.U8(-by), x.operand(v), shifted)
	}
	return shifted
}

func (x *x86) addBits(a, b, c vector) vector {
	if !x.avx512 {
		odd := x.apply(xor, b, c)
		x.update(and, b, c)
		x.update(or, b, x.apply(and, odd, a))
		x.update(xor, a, odd)
		return b
	}
	// The truth tables are indexed by the last operand, the middle one and the first.
	const parity, carryFromSum = 0x96, 0xb2
	build.VPTERNLOGQ(operand.U8(parity), x.operand(c), x.operand(b), x.operand(a))
	build.VPTERNLOGQ(operand.U8(carryFromSum), x.operand(c), x.operand(a), x.operand(b))
	return b
}
