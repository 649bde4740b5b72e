package revisions

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/puzzlelab/puzzlelab/bench/gate"
	"github.com/puzzlelab/puzzlelab/bench/results"
)

// luck is how many standard errors a random solver's mean may rise by. Luck alone does that
// once in about 2000 checks.
const luck = 3.3

// compareQuality compares one solver's entries on the same workloads. It gates the exact
// figures or, where the solver is random, the mean.
func compareQuality(before, after []results.Entry) (findings []gate.Finding, err error) {
	for i, now := range after {
		old := before[i]
		if old.Status == results.OK && now.Status == results.OK && old.NotRepeatable+now.NotRepeatable != "" {
			findings = append(findings, compareMeans(old, now))
			continue
		}
		if old.Status == results.Skipped && now.Status == results.Skipped {
			continue
		}
		v, err := gate.Compare(&results.Document{Results: before[i : i+1]}, &results.Document{Results: after[i : i+1]}, gate.Options{})
		if err != nil {
			return nil, err
		}
		findings = append(findings, v.Findings...)
	}
	return findings, nil
}

func compareMeans(old, now results.Entry) gate.Finding {
	before, beforeError := meanOf(old)
	after, afterError := meanOf(now)
	change, margin := after-before, luck*math.Hypot(beforeError, afterError)
	f := gate.Finding{
		Key: now.Key, Level: gate.Pass, Figure: "mean", Before: fmt.Sprintf("%.4f", before), After: fmt.Sprintf("%.4f", after),
		Message: fmt.Sprintf("%+.3f (%+.3f to %+.3f); it is random", change, change-margin, change+margin),
	}
	if change > margin {
		f.Level = gate.Fail
	}
	return f
}

func meanOf(e results.Entry) (mean, standardError float64) {
	if e.Solved < 2 {
		total, _ := e.Total.Float64()
		return total, 0
	}
	mean, deviation := stat.MeanStdDev(e.Histogram.Floats())
	return mean, deviation / math.Sqrt(float64(e.Solved))
}

func hasFailure(findings []gate.Finding) bool {
	return slices.ContainsFunc(findings, func(f gate.Finding) bool { return f.Level == gate.Fail })
}

func anyFailed(entries []results.Entry) bool { return (&results.Document{Results: entries}).Failed() }
