package optimal

import (
	"math"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
)

// A key is a hash of a set of candidates: the sum of its members' hashes.
// The cache keeps 96 of its bits.
type key struct{ high, low uint64 }

func (k key) plus(other key) key { return key{k.high + other.high, k.low + other.low} }

func keyOf(code numberley.Code) key {
	high := scramble(uint64(code) * 0x9e3779b97f4a7c15)
	return key{high, scramble(high ^ 0xd1b54a32d192ed03)}
}

// scramble is the finalizer of SplitMix64.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A bound is what is known of a total: a value that it is at least, and how
// much effort has gone into that. Of two bounds the greater tells more.
type bound uint32

const (
	bySize       bound = iota // from the number of candidates alone
	byCandidates              // from one ply of look-ahead with the candidates as guesses
	byOnePly                  // from one ply of look-ahead, or more
	exact                     // the total itself
)

func newBound(total int, effort bound) bound { return bound(min(total, impossible))<<2 | effort }

func (b bound) total() int    { return int(b >> 2) }
func (b bound) effort() bound { return b & 3 }

const (
	shardCount  = 64
	bucketBytes = 64
)

// A cache remembers bounds by key. It grows up to its limit, and then forgets the
// smallest totals, which are the quickest to find again. Readers take no lock.
type cache struct {
	shards     [shardCount]shard
	maxBuckets int // for each shard
}

type shard struct {
	buckets atomic.Pointer[[]bucket] // a power of two of them
	_       [56]byte                 // keeps writers off the readers' cache line
	writing sync.Mutex
	used    int
	_       [48]byte
}

type bucket [4]slot

// A slot holds a key's high half only as its exclusive or with the other word, so
// a reader that sees half of a write finds no match (Hyatt and Mann's trick).
type slot struct{ check, data atomic.Uint64 }

func (s *slot) load() (key, bound) {
	data := s.data.Load()
	return key{s.check.Load() ^ data, data &^ math.MaxUint32}, bound(data)
}

func (k key) kept() key { return key{k.high, k.low &^ math.MaxUint32} }

func newCache(bytes int64) *cache {
	// Outgrown tables wait for the collector and can weigh as much as the live ones.
	c := &cache{maxBuckets: 1 << (bits.Len64(uint64(max(bytes/2/shardCount/bucketBytes, 1))) - 1)}
	for i := range c.shards {
		c.shards[i].buckets.Store(new(make([]bucket, min(c.maxBuckets, 64))))
	}
	return c
}

func bucketFor(buckets []bucket, k key) *bucket { return &buckets[k.high&uint64(len(buckets)-1)] }

// get returns 0 for a key that is not there.
func (c *cache) get(k key) bound {
	slots := bucketFor(*c.shards[k.low%shardCount].buckets.Load(), k)
	var found bound
	for i := range slots {
		if stored, b := slots[i].load(); stored == k.kept() {
			found = b
		}
	}
	return found
}

func (c *cache) put(k key, b bound) {
	s := &c.shards[k.low%shardCount]
	s.writing.Lock()
	defer s.writing.Unlock()
	buckets := *s.buckets.Load()
	if s.used > 2*len(buckets) && len(buckets) < c.maxBuckets {
		buckets = s.grow(buckets)
	}
	s.insert(buckets, k.kept(), b)
}

func (s *shard) grow(old []bucket) []bucket {
	buckets := make([]bucket, 2*len(old))
	s.used = 0
	for i := range old {
		for j := range old[i] {
			if k, b := old[i][j].load(); b != 0 {
				s.insert(buckets, k, b)
			}
		}
	}
	s.buckets.Store(&buckets)
	return buckets
}

func (s *shard) insert(buckets []bucket, k key, b bound) {
	slots := bucketFor(buckets, k)
	victim, least := 0, bound(math.MaxUint32)
	for i := range slots {
		stored, old := slots[i].load()
		if stored == k {
			victim, least, b = i, old, max(b, old)
			break
		}
		if old < least {
			victim, least = i, old
		}
	}
	if least == 0 {
		s.used++
	}
	data := k.low | uint64(b)
	slots[victim].data.Store(data)
	slots[victim].check.Store(k.high ^ data)
}
