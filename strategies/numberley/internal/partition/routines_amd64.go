//go:build !purego

package partition

import "github.com/puzzlelab/puzzlelab/internal/kernel"

// routinesFor returns nil for the portable kernel.
func routinesFor(name string) *routines {
	switch name {
	case kernel.AVX2:
		r := &routines{words: 4,
			markAny: markAnyAVX2, merge: mergeAVX2, countSeen: countSeenAVX2,
			tallyFew: tallyFewAVX2, tallyMany: tallyManyAVX2, spread: spreadAVX2, sift: siftAVX2,
		}
		r.mark[0], r.mark[1], r.mark[2], r.mark[3] = mark3AVX2, mark4AVX2, mark5AVX2, mark6AVX2
		r.parts[0], r.parts[1], r.parts[2], r.parts[3] = parts3AVX2, parts4AVX2, parts5AVX2, parts6AVX2
		r.kinds[0], r.kinds[1], r.kinds[2], r.kinds[3] = kinds3AVX2, kinds4AVX2, kinds5AVX2, kinds6AVX2
		return r
	case kernel.AVX512:
		r := &routines{words: 8,
			markAny: markAnyAVX512, merge: mergeAVX512, countSeen: countSeenAVX512,
			tallyFew: tallyFewAVX512, tallyMany: tallyManyAVX512, spread: spreadAVX512, sift: siftAVX512,
		}
		r.mark[0], r.mark[1], r.mark[2], r.mark[3] = mark3AVX512, mark4AVX512, mark5AVX512, mark6AVX512
		r.parts[0], r.parts[1], r.parts[2], r.parts[3] = parts3AVX512, parts4AVX512, parts5AVX512, parts6AVX512
		r.kinds[0], r.kinds[1], r.kinds[2], r.kinds[3] = kinds3AVX512, kinds4AVX512, kinds5AVX512, kinds6AVX512
		return r
	default:
		return nil
	}
}
