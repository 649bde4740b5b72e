// Package work counts the logical effort of a strategy.
package work

import "sync/atomic"

// A Counter is embedded in a strategy to give it the Work method that the
// harness looks for. It is safe for concurrent use.
type Counter struct{ units atomic.Int64 }

// Add records units of work.
func (c *Counter) Add(units int64) { c.units.Add(units) }

// Work returns the units recorded so far.
func (c *Counter) Work() int64 { return c.units.Load() }
