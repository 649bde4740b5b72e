package chart

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/puzzlelab/puzzlelab/internal/lists"
	"github.com/puzzlelab/puzzlelab/internal/words"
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
	return Faint()
}

// apply scales an axis of some length. Its ticks lie about a spacing apart or more, and its
// names are at most so wide. It returns the width of the widest of their labels.
func (a Axis) apply(axis *plot.Axis, values []float64, length, widest, spacing vg.Length) (width vg.Length) {
	style := lettering(11.5, ink())
	most := max(float64(length/spacing), 2)
	if len(values) == 0 {
		values = []float64{1}
	}
	low, high := slices.Min(values), slices.Max(values)
	var ticks []plot.Tick
	switch {
	case a.Names != nil:
		axis.Min, axis.Max = -0.6, float64(len(a.Names))-0.4
		for i, name := range a.Names {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: fit(name, style, widest)})
		}
	case a.Log:
		pad := math.Pow(high/low, 0.04) * 1.1
		axis.Min = low / pad
		axis.Max = high * pad
		axis.Scale = plot.LogScale{}
		ticks = a.logTicks(low, high, most)
		if a.Format != nil || !a.Whole { // every value lies between two ticks, and so can be read
			axis.Min = min(axis.Min, ticks[0].Value)
			axis.Max = max(axis.Max, ticks[len(ticks)-1].Value)
		}
		ticks = slices.DeleteFunc(ticks, func(t plot.Tick) bool { return t.Value < axis.Min || t.Value > axis.Max })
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
		ticks = a.linearTicks(axis.Min, axis.Max, most)
	}
	axis.Tick.Marker = plot.ConstantTicks(ticks)
	axis.Padding = 0
	axis.Tick.Label.Font = style.Font
	axis.Tick.Label.Color = style.Color
	axis.Color, axis.Tick.Color, axis.Tick.Length = Grey(), Grey(), 4
	for _, tick := range ticks {
		width = max(width, style.Width(tick.Label))
	}
	return width
}

func (a Axis) tick(v float64) plot.Tick {
	switch {
	case a.Format != nil:
		return plot.Tick{Value: v, Label: a.Format(v)}
	case a.Log && v >= 1e15:
		return plot.Tick{Value: v, Label: strings.Replace(fmt.Sprintf("%.0e", v), "+", "", 1)}
	case a.Log && v >= 1e3:
		return plot.Tick{Value: v, Label: words.Amount(v)}
	case v >= 1e7:
		return plot.Tick{Value: v, Label: strconv.FormatFloat(v, 'g', 3, 64)}
	}
	return plot.Tick{Value: v, Label: strconv.FormatFloat(math.Round(v*1e6)/1e6+0, 'f', -1, 64)}
}

// linearTicks steps by 1, 2 or 5 times a power of ten.
func (a Axis) linearTicks(low, high, most float64) (ticks []plot.Tick) {
	if a.Whole && high <= 30 { // short labels may stand closer
		most = min(max(2*most, 6), 13)
	} else {
		most = min(most, 7)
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

// logTicks go from at or below the lowest value to at or above the highest: by 1, 2 and 5 if
// there is room, and otherwise by powers of ten.
func (a Axis) logTicks(low, high, most float64) (ticks []plot.Tick) {
	first := int(math.Floor(math.Log10(low) + 1e-9))
	last := int(math.Ceil(math.Log10(high) - 1e-9))
	last = max(last, first+1)
	var fine []float64
	for power := first; power <= last; power++ {
		fine = append(fine, math.Pow10(power), 2*math.Pow10(power), 5*math.Pow10(power))
	}
	for len(fine) > 2 && fine[1] <= low {
		fine = fine[1:]
	}
	for len(fine) > 2 && fine[len(fine)-2] >= high {
		fine = fine[:len(fine)-1]
	}
	if float64(len(fine)) <= most+1 {
		return lists.Map(fine, a.tick)
	}
	step := int(math.Ceil(float64(last-first) / most))
	for power := first; power < last+step; power += step {
		ticks = append(ticks, a.tick(math.Pow10(min(power, 308))))
	}
	return ticks
}
