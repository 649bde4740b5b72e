package hanoi

// iterative is the rule for playing by hand: move the smallest disk on every other
// move, always the same way round, and in between make the only legal move that
// leaves it alone. Its steps are moves.
func iterative(p Problem, out *Stream) (steps int64) {
	// The pegs are linked lists: top holds each peg's top disk and under the disk
	// below each disk. The floor counts as a disk larger than any.
	floor := p.Disks() + 1
	top, under := [3]int{1, floor, floor}, make([]int, floor)
	for disk := range under {
		under[disk] = disk + 1
	}
	at, next := A, C // the smallest disk goes round A C B, or A B C with an even number
	if p.Disks()%2 == 0 {
		next = B
	}
	for {
		top[at], under[1], top[next] = under[1], top[next], 1
		out.Put(NewMove(at, next))
		from, to := at, third(at, next)
		at, next = next, to
		if top[to] < top[from] {
			from, to = to, from
		}
		disk := top[from]
		if disk == floor {
			return steps + 1
		}
		top[from], under[disk], top[to] = under[disk], top[to], disk
		out.Put(NewMove(from, to))
		steps += 2
	}
}
