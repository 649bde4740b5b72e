package paired

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Thresholds are the percentages by which time and memory may grow.
type Thresholds struct{ Time, Memory float64 }

// Off returns the threshold that allows any growth.
func Off() float64 { return math.Inf(1) }

// IsOff reports whether a threshold allows any growth.
func IsOff(threshold float64) bool { return math.IsInf(threshold, 1) }

// AreOff reports whether neither figure can fail.
func (t Thresholds) AreOff() bool { return IsOff(t.Time) && IsOff(t.Memory) }

// Set reads one item of --threshold: "time=25", "memory=off", or a value alone, which is for both.
func (t *Thresholds) Set(item string) error {
	name, text, isNamed := strings.Cut(strings.ToLower(item), "=")
	if !isNamed {
		name, text = "", name
	}
	threshold, err := parseThreshold(strings.TrimSpace(text))
	if err != nil {
		return err
	}
	name = strings.TrimSpace(name)
	switch {
	case !isNamed:
		t.Time, t.Memory = threshold, threshold
	case name == "time":
		t.Time = threshold
	case name == "memory":
		t.Memory = threshold
	default:
		return fmt.Errorf("%q is no figure: there are time and memory, as in time=25,memory=off", name)
	}
	return nil
}

func parseThreshold(text string) (float64, error) {
	if text == "off" {
		return Off(), nil
	}
	percent, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0) {
		return 0, errors.New("it must be a percentage of 0 or more, or off, as in 10, 2.5% or time=25,memory=off")
	}
	return percent, nil
}

// Excess says what would fail, as in "over 10% more time or memory". The thresholds must not both be off.
func (t Thresholds) Excess() string {
	switch {
	case t.Time == t.Memory:
		return fmt.Sprintf("over %g%% more time or memory", t.Time)
	case IsOff(t.Memory):
		return fmt.Sprintf("over %g%% more time", t.Time)
	case IsOff(t.Time):
		return fmt.Sprintf("over %g%% more memory", t.Memory)
	}
	return fmt.Sprintf("over %g%% more time or %g%% more memory", t.Time, t.Memory)
}
