package symmetry

import (
	"sync"
	"sync/atomic"

	"github.com/puzzlelab/puzzlelab/strategies/numberley"
	"github.com/puzzlelab/puzzlelab/strategies/numberley/internal/partition"
)

// catalogBytes bounds a catalog's memory. Past it, lists are built for each use.
const catalogBytes = 96 << 20

// A Catalog remembers the guesses to try for each pattern of free and dead
// digits, ready for the kernel. It is safe for concurrent use.
type Catalog struct {
	rules numberley.Rules
	pack  func([]numberley.Code) *partition.List
	lists sync.Map // Digits to *partition.List
	bytes atomic.Int64
}

// NewCatalog returns an empty catalog, whose lists are packed by a function.
func NewCatalog(rules numberley.Rules, pack func([]numberley.Code) *partition.List) *Catalog {
	return &Catalog{rules: rules, pack: pack}
}

// Guesses returns [Digits.Guesses] as a list that the caller must not change.
func (c *Catalog) Guesses(d Digits) *partition.List {
	if list, ok := c.lists.Load(d); ok {
		return list.(*partition.List)
	}
	list := c.pack(d.Guesses(c.rules))
	if c.bytes.Add(int64(list.Bytes())) <= catalogBytes {
		c.lists.Store(d, list)
	}
	return list
}
