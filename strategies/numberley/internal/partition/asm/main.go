// Command asm generates the AVX2 routines of package partition. It is a module
// of its own, so that the product does not depend on avo. Run `make generate`.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These mirror the constants of package partition.
const (
	lanes      = 32
	tableSize  = 16
	candidateN = 4
	replyN     = 7
)

func main() {
	build.ConstraintExpr("!purego")
	score("scoreDistinct", false)
	score("scoreRepeats", true)
	tally()
	widen()
	sift()
	bitCounts := build.GLOBL("bitCounts", build.RODATA|build.NOPTR)
	build.DATA(0, operand.String("\x00\x01\x01\x02\x01\x02\x02\x03\x01\x02\x02\x03\x02\x03\x03\x04"))
	parts("partsDistinct", false, bitCounts)
	parts("partsRepeats", true, bitCounts)
	build.Generate()
}

func score(name string, repeats bool) {
	begin(name, "func(block, tables *byte, places, n int, out *byte)",
		"writes a vector of replies for each of n candidates, rounded up to a multiple of four.")
	block, tables, places, n, out := param("block"), param("tables"), param("places"), param("n"), param("out")
	stride := copyOf(places)
	build.SHLQ(operand.U8(4), stride)
	countsAt := copyOf(stride) // also half the distance from a digit to its earlier count
	if repeats {
		build.ADDQ(operand.U8(tableSize), stride)
	}
	stride3 := build.GP64()
	build.LEAQ(operand.Mem{Base: stride, Index: stride, Scale: 2}, stride3)
	tableOf := func(base reg.Register, i int) reg.VecVirtual {
		return table([]operand.Mem{
			{Base: base},
			{Base: base, Index: stride, Scale: 1},
			{Base: base, Index: stride, Scale: 2},
			{Base: base, Index: stride3, Scale: 1},
		}[i])
	}

	build.Label("group")
	sums := zeros(candidateN)
	var counts []reg.VecVirtual
	if repeats {
		base := copyOf(tables)
		build.ADDQ(countsAt, base)
		for i := range sums {
			counts = append(counts, tableOf(base, i))
		}
	}
	row, column := copyOf(block), copyOf(tables)
	repeat("place", copyOf(places), func() {
		digits := vector(at(row, 0))
		var earlier reg.VecVirtual
		if repeats {
			earlier = vector(operand.Mem{Base: row, Index: countsAt, Scale: 2})
		}
		for i, sum := range sums {
			build.VPADDB(lookUp(tableOf(column, i), digits), sum, sum)
			if repeats {
				addCommon(sum, counts[i], digits, earlier)
			}
		}
		advance(row, lanes)
		advance(column, tableSize)
	})
	for i, sum := range sums {
		build.VMOVDQU(sum, at(out, i*lanes))
	}
	advance(out, candidateN*lanes)
	build.LEAQ(operand.Mem{Base: tables, Index: stride, Scale: candidateN}, tables)
	build.SUBQ(operand.U8(candidateN), n)
	build.JG(operand.LabelRef("group"))
	end()
}

// addCommon adds 1 in the lanes where the candidate has the digit more often
// than the guess had it earlier.
func addCommon(sum, counts, digits reg.VecVirtual, earlier operand.Op) {
	more := lookUp(counts, digits)
	build.VPCMPGTB(earlier, more, more)
	build.VPSUBB(more, sum, sum)
}

func tally() {
	begin("tally", "func(scored *byte, n int, replies *byte, groups int, counts *byte)",
		"counts how often each reply occurs in each lane of n vectors, seven replies at a time.")
	scored, n, replies, counts := param("scored"), param("n"), param("replies"), param("counts")
	repeat("group", param("groups"), func() {
		sums := zeros(replyN)
		var wanted []reg.VecVirtual
		for i := range sums {
			wanted = append(wanted, build.YMM())
			build.VPBROADCASTB(at(replies, i), wanted[i])
		}
		row := copyOf(scored)
		repeat("candidate", copyOf(n), func() {
			got := vector(at(row, 0))
			for i, sum := range sums {
				equal := build.YMM()
				build.VPCMPEQB(got, wanted[i], equal)
				build.VPSUBB(equal, sum, sum)
			}
			advance(row, lanes)
		})
		for i, sum := range sums {
			build.VMOVDQU(sum, at(counts, i*lanes))
		}
		advance(replies, replyN)
		advance(counts, replyN*lanes)
	})
	end()
}

func widen() {
	begin("widen", "func(counts *byte, cells int, wide *int32)", "adds the counts of a batch to the totals.")
	counts, wide := param("counts"), param("wide")
	repeat("cell", param("cells"), func() {
		for i := range lanes / 8 {
			sum := build.YMM()
			build.VPMOVZXBD(at(counts, 8*i), sum)
			build.VPADDD(at(wide, lanes*i), sum, sum)
			build.VMOVDQU(sum, at(wide, lanes*i))
		}
		advance(counts, lanes)
		advance(wide, 4*lanes)
	})
	end()
}

func sift() {
	begin("sift", "func(counts *byte, cells int, rises *byte, segments, most int) uint32",
		"returns a mask of the lanes whose cells cost at most the given amount.")
	counts, cells, rises := param("counts"), param("cells"), param("rises")
	span := splat(constant(tableSize - 1))
	start, costs := zeros(1)[0], zeros(2) // 16 bits for each lane
	repeat("segment", param("segments"), func() {
		lowRise, highRise, row := table(at(rises, 0)), table(at(rises, tableSize)), copyOf(counts)
		repeat("cell", copyOf(cells), func() {
			size, rise := vector(at(row, 0)), build.YMM()
			build.VPSUBUSB(start, size, size)
			build.VPMINUB(span, size, size)
			low, high := lookUp(lowRise, size), lookUp(highRise, size)
			build.VPUNPCKLBW(high, low, rise)
			build.VPADDUSW(rise, costs[0], costs[0])
			build.VPUNPCKHBW(high, low, rise)
			build.VPADDUSW(rise, costs[1], costs[1])
			advance(row, lanes)
		})
		build.VPADDB(span, start, start)
		advance(rises, 2*tableSize)
	})
	most, mask := build.YMM(), build.GP32()
	build.VMOVQ(param("most"), most.AsX())
	build.VPBROADCASTW(most.AsX(), most)
	for _, cost := range costs {
		least := build.YMM()
		build.VPMINUW(most, cost, least)
		build.VPCMPEQW(least, cost, cost)
	}
	build.VPACKSSWB(costs[1], costs[0], costs[0]) // which puts the lanes back in order
	build.VPMOVMSKB(costs[0], mask)
	build.Store(mask, build.ReturnIndex(0))
	end()
}

func parts(name string, repeats bool, bitCounts operand.Mem) {
	const places = 4
	begin(name, "func(blocks *byte, count int, tables *byte, n int, oneHot *byte, least int, parts *byte) (skipped int, lanes uint32)",
		"skips the blocks of four-place guesses in which no lane makes least cells.")
	blocks, count, tables, n, oneHot := param("blocks"), param("count"), param("tables"), param("n"), param("oneHot")
	hot := []reg.VecVirtual{table(at(oneHot, 0)), table(at(oneHot, tableSize))}
	least, nibble, bitCount := splat(param("least")), splat(constant(15)), table(bitCounts)
	rows, stride := places, places*tableSize
	if repeats {
		rows, stride = 2*places, stride+tableSize
	}
	skipped := constant(0)

	build.Label("block")
	var digits []reg.VecVirtual
	for place := range places {
		digits = append(digits, vector(at(blocks, place*lanes)))
	}
	seen, column := zeros(2), copyOf(tables) // a bit for each cell
	repeat("candidate", copyOf(n), func() {
		reply := lookUp(table(at(column, 0)), digits[0])
		for place := 1; place < places; place++ {
			build.VPADDB(lookUp(table(at(column, place*tableSize)), digits[place]), reply, reply)
		}
		if repeats {
			counts := table(at(column, places*tableSize))
			for place := range places {
				addCommon(reply, counts, digits[place], at(blocks, (places+place)*lanes))
			}
		}
		for i := range seen {
			build.VPOR(lookUp(hot[i], reply), seen[i], seen[i])
		}
		advance(column, stride)
	})
	cells := zeros(1)[0]
	for _, low := range seen {
		high := build.YMM()
		build.VPSRLW(operand.U8(4), low, high)
		for _, half := range []reg.VecVirtual{low, high} {
			build.VPAND(nibble, half, half)
			build.VPADDB(lookUp(bitCount, half), cells, cells)
		}
	}
	mask := atMost(least, cells)
	build.TESTL(mask, mask)
	build.JNZ(operand.LabelRef("done"))
	advance(blocks, rows*lanes)
	build.INCQ(skipped)
	build.CMPQ(skipped, count)
	build.JL(operand.LabelRef("block"))

	build.Label("done")
	build.VMOVDQU(cells, at(param("parts"), 0))
	build.Store(skipped, build.ReturnIndex(0))
	build.Store(mask, build.ReturnIndex(1))
	end()
}
