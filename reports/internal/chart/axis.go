package chart

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
)

// An Axis says how one dimension is scaled and labelled.
type Axis struct {
	Label  string               // with the unit
	Log    bool                 // values of 0 or less are left out
	Whole  bool                 // it counts, so ticks are whole numbers
	Zero   bool                 // it starts at 0
	Names  []string             // if set, it has these categories at 0, 1, …
	Room   float64              // the share of its range to add at the top, for labels
	Plain  bool                 // no grid lines
	Format func(float64) string // of the ticks; nil means plain numbers
}

func (a Axis) shows(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) && (v > 0 || !a.Log) }

func (a Axis) gridColor() color.Color {
	if a.Names != nil || a.Plain {
		return nil
	}
	return faint()
}

func (a Axis) apply(axis *plot.Axis, values []float64) {
	if len(values) == 0 {
		values = []float64{1}
	}
	low, high := slices.Min(values), slices.Max(values)
	var ticks []plot.Tick
	switch {
	case a.Names != nil:
		axis.Min, axis.Max = -0.6, float64(len(a.Names))-0.4
		for i, name := range a.Names {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: label(name)})
		}
	case a.Log:
		pad := math.Pow(high/low, 0.04) * 1.1
		axis.Min, axis.Max, axis.Scale = low/pad, high*pad, plot.LogScale{}
		if axis.Max < 10*axis.Min { // keep a power of ten at either end
			axis.Min, axis.Max = math.Pow(10, math.Floor(math.Log10(axis.Min))), math.Pow(10, math.Ceil(math.Log10(axis.Max)))
		}
		ticks = a.logTicks(axis.Min, axis.Max)
	default:
		if a.Zero {
			low = min(low, 0)
		}
		if high == low {
			high += max(1, math.Abs(low)/10)
		}
		pad := 0.03 * (high - low)
		axis.Min, axis.Max = low-pad, high+pad+a.Room*(high-low)
		if a.Zero && low == 0 {
			axis.Min = 0
		}
		ticks = a.linearTicks(axis.Min, axis.Max)
	}
	axis.Tick.Marker = plot.ConstantTicks(ticks)
	axis.Padding, axis.Tick.Label.Font, axis.Tick.Label.Color = 0, lettering(11.5, nil).Font, ink()
	axis.Color, axis.Tick.Color, axis.Tick.Length = Grey(), Grey(), 4
}

func (a Axis) tick(v float64) plot.Tick {
	switch {
	case a.Format != nil:
		return plot.Tick{Value: v, Label: a.Format(v)}
	case a.Log && v >= 1e4:
		return plot.Tick{Value: v, Label: fmt.Sprintf("1e%.0f", math.Log10(v))}
	case v >= 1e7:
		return plot.Tick{Value: v, Label: strconv.FormatFloat(v, 'g', 3, 64)}
	}
	return plot.Tick{Value: v, Label: strconv.FormatFloat(math.Round(v*1e6)/1e6+0, 'f', -1, 64)}
}

// linearTicks steps by 1, 2 or 5 times a power of ten.
func (a Axis) linearTicks(low, high float64) (ticks []plot.Tick) {
	most := 7.0
	if a.Whole && high <= 30 {
		most = 13
	}
	step := math.Pow(10, math.Floor(math.Log10((high-low)/most)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > most {
			step *= factor
		}
	}
	if a.Whole {
		step = max(step, 1)
	}
	for i := range int(most) + 2 {
		if v := (math.Ceil(low/step) + float64(i)) * step; v <= high {
			ticks = append(ticks, a.tick(v))
		}
	}
	return ticks
}

func (a Axis) logTicks(low, high float64) (ticks []plot.Tick) {
	first, last := int(math.Ceil(math.Log10(low)-1e-9)), int(math.Floor(math.Log10(high)+1e-9))
	if a.Whole {
		first = max(first, 0)
	}
	for power := first; power <= last; power += 1 + (last-first)/10 {
		ticks = append(ticks, a.tick(math.Pow10(power)))
	}
	if len(ticks) < 3 && last < 4 || len(ticks) < 3 && a.Format != nil { // too few to read a value from
		for power := first - 1; power <= last; power++ {
			for _, factor := range []float64{2, 5} {
				if v := factor * math.Pow10(power); v >= low && v <= high && (v >= 1 || !a.Whole) {
					ticks = append(ticks, a.tick(v))
				}
			}
		}
	}
	return ticks
}
