package main

// This file is the vocabulary in which main.go writes its routines.

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func begin(name, signature, doc string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Doc(name + " " + doc)
	build.Pragma("noescape")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

// repeat runs body count times, which must be at least once, and uses count up.
func repeat(label string, count reg.Register, body func()) {
	build.Label(label)
	body()
	build.DECQ(count)
	build.JNZ(operand.LabelRef(label))
}

func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func copyOf(from operand.Op) reg.Register {
	r := build.GP64()
	build.MOVQ(from, r)
	return r
}

func constant(n uint32) reg.Register { return copyOf(operand.U32(n)) }

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func advance(pointer reg.Register, bytes int) { build.ADDQ(operand.U32(bytes), pointer) }

func zeros(n int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, n)
	for i := range vectors {
		vectors[i] = build.YMM()
		build.VPXOR(vectors[i], vectors[i], vectors[i])
	}
	return vectors
}

func vector(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VMOVDQU(from, v)
	return v
}

// splat puts the low byte of a register in every lane.
func splat(r reg.Register) reg.VecVirtual {
	v := build.YMM()
	build.VMOVQ(r, v.AsX())
	build.VPBROADCASTB(v.AsX(), v)
	return v
}

// table loads 16 bytes for lookUp.
func table(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTI128(from, v)
	return v
}

// lookUp gives table[index] in each lane, or 0 where the index has its top bit.
func lookUp(table, index reg.VecVirtual) reg.VecVirtual {
	v := build.YMM()
	build.VPSHUFB(index, table, v)
	return v
}

// atMost returns a mask of the lanes in which a <= b, unsigned.
func atMost(a, b reg.VecVirtual) reg.Register {
	v, mask := build.YMM(), build.GP32()
	build.VPMINUB(a, b, v)
	build.VPCMPEQB(a, v, v)
	build.VPMOVMSKB(v, mask)
	return mask
}
