package hanoi

// stack is the recursive solution with its calls made visible: each task waits on
// a stack while the disks above its largest move aside. Its steps are pushes.
func stack(p Problem, out *Stream) (steps int64) {
	type task struct {
		disks           int32
		from, to, spare Peg
	}
	waiting := make([]task, 0, p.Disks())
	t := task{int32(p.Disks()), A, C, B}
	for {
		for ; t.disks > 0; steps++ {
			waiting = append(waiting, t)
			t = task{t.disks - 1, t.from, t.spare, t.to}
		}
		if len(waiting) == 0 {
			return steps
		}
		t, waiting = waiting[len(waiting)-1], waiting[:len(waiting)-1]
		out.Put(NewMove(t.from, t.to))
		t = task{t.disks - 1, t.spare, t.to, t.from}
	}
}
