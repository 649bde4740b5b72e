//go:build !purego

package partition

import "github.com/puzzlelab/puzzlelab/internal/kernel"

// routinesFor returns nil for the portable kernel.
func routinesFor(name string) *routines {
	switch name {
	case kernel.NEON:
		r := &routines{words: 2,
			markAny: markAnyNEON, merge: mergeNEON, countSeen: countSeenNEON,
			tallyFew: tallyFewNEON, tallyMany: tallyManyNEON, spread: spreadNEON, sift: siftNEON,
		}
		r.mark[0], r.mark[1], r.mark[2], r.mark[3] = mark3NEON, mark4NEON, mark5NEON, mark6NEON
		r.parts[0], r.parts[1], r.parts[2], r.parts[3] = parts3NEON, parts4NEON, parts5NEON, parts6NEON
		r.kinds[0], r.kinds[1], r.kinds[2], r.kinds[3] = kinds3NEON, kinds4NEON, kinds5NEON, kinds6NEON
		return r
	default:
		return nil
	}
}
