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
	rules  numberley.Rules
	layout *partition.Layout
	lists  sync.Map // Digits to *partition.List
	bytes  atomic.Int64
}

// NewCatalog returns an empty catalog.
func NewCatalog(rules numberley.Rules, layout *partition.Layout) *Catalog {
	return &Catalog{rules: rules, layout: layout}
}

// Guesses returns [Digits.Guesses] as a list that the caller must not change.
func (c *Catalog) Guesses(d Digits) *partition.List {
	if list, ok := c.lists.Load(d); ok {
		return list.(*partition.List)
	}
	list := c.layout.Pack(new(partition.List), d.Guesses(c.rules))
	if c.bytes.Add(int64(list.Bytes())) <= catalogBytes {
		c.lists.Store(d, list)
	}
	return list
}
