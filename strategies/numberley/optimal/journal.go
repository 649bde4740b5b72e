package optimal

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"
)

const journalSuffix = ".bounds"

// A journal saves the bounds of the sets after two guesses, and of large ones further down,
// while the subproblem above them is still being searched. Each file has what was learnt
// since the last, as a record whose lines are entries of the cache.
type journal struct {
	search  *Search
	minSize int // the size from which a set is saved however many guesses led to it

	mu             sync.Mutex
	unsaved        map[key]bound
	known          map[string]bool // the files that it has written or read
	began, written time.Time
	err            error // of the last write
}

func newJournal(s *Search) *journal {
	return &journal{
		search: s, minSize: max(int(s.rules.Count())/400, 16),
		unsaved: map[key]bound{}, known: map[string]bool{}, began: time.Now(), written: time.Now(),
	}
}

func (j *journal) add(k key, b bound) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.unsaved[k] = max(j.unsaved[k], b)
	// A search that is killed loses a twentieth of its time at most, and a long one writes few files.
	wait := min(max(j.written.Sub(j.began)/20, time.Second), 5*time.Minute)
	if time.Since(j.written) > wait {
		j.write()
		j.readOthers()
	}
}

// readOthers takes in what shards that run in the same folder have saved meanwhile.
func (j *journal) readOthers() {
	for _, path := range StateFiles(j.search.options.State) {
		if strings.HasSuffix(path, journalSuffix) && !j.known[path] {
			if r, err := readRecord(path); err == nil && r.Game == j.search.game() {
				_ = j.restore(r) // the next run names a file that cannot be used
			}
			j.known[path] = true
		}
	}
}

// flush writes what is unsaved. It has warned of a failure, so a caller with a result may go on.
func (j *journal) flush() error {
	if j == nil {
		return nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.write()
	return j.err
}

func (j *journal) write() {
	j.written = time.Now()
	if len(j.unsaved) == 0 {
		return
	}
	var lines []byte
	for k, b := range j.unsaved {
		lines = fmt.Appendf(lines, "%x %x %x\n", k.high, k.low, b)
	}
	r := j.search.newRecord()
	r.Bounds = string(lines)
	r.path = j.search.pathFor(r.checksum()[:16] + journalSuffix)
	j.known[r.path] = true
	if err := r.write(); err != nil {
		if j.err == nil {
			j.search.warn("the search goes on, but its progress is not being saved: %v", err)
		}
		j.err = err
		return
	}
	j.err = nil
	j.search.saved.Add(int64(len(j.unsaved)))
	clear(j.unsaved)
}

// restore puts the bounds of a record into the cache.
func (j *journal) restore(r record) error {
	j.known[r.path] = true
	if r.Search != searchVersion {
		return fmt.Errorf("it is from version %d of the search, not %d", r.Search, searchVersion)
	}
	for line := range strings.Lines(r.Bounds) {
		var numbers []uint64
		for field := range strings.FieldsSeq(line) {
			if number, err := strconv.ParseUint(field, 16, 64); err == nil {
				numbers = append(numbers, number)
			}
		}
		if len(numbers) != 3 {
			return errors.New("it is damaged: a line is not three numbers")
		}
		j.search.cache.put(key{numbers[0], numbers[1]}, bound(numbers[2]))
		j.search.restored++
	}
	return nil
}
