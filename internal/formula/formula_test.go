package formula

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCosts(t *testing.T) {
	for text, want := range map[string]string{
		"sum(n^2)": "[0 1 4 9 16]", "max( -n**2 + 1/2 )": "[0 -0.5 -3.5 -8.5 -15.5]", "sum(n > 2 ? n % 3 : 7)": "[0 7 7 0 1]",
		"sum(n >= 2 && n != 4)": "[0 0 1 1 0]", "sum(min(n, 2) * sqrt(n*n))": "[0 1 4 6 8]", "sum(log2(2^n))": "[0 1 2 3 4]",
		"sum(-(n==1) + n*(n>2))": "[0 -1 0 3 4]",
		"n^2":                    "sum(…) or max(…)", "sum(n^)": "at column 6", "sum(n + m)": "at column 9: unknown name m", "sum(1..9)": "only arithmetic",
		`sum("n")`: "only arithmetic", "sum(1/(n-3))": "not finite for n = 3", "sum(log(n-1))": "not finite for n = 1", "sum(log(n, 2))": "does not take 2",
	} {
		var costs []float64
		f, err := Parse(text)
		if err == nil {
			costs, err = f.Costs(4)
		}
		if got := fmt.Sprint(costs, err); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestTheFunctionsAgreeWithGos(t *testing.T) {
	rng, log := rand.New(rand.NewPCG(1, 1)), logarithm(1)
	for range 2000 {
		x, y, a, b := 5000*rng.Float64(), 12*rng.Float64()-4, float64(1+rng.IntN(999)), float64(1+rng.IntN(999))
		for _, pair := range [][2]float64{{ln(x), math.Log(x)}, {exp(y), math.Exp(y)}, {pow(x, y), math.Pow(x, y)}, {log(a), math.Log(a)}} {
			if math.Abs(pair[0]-pair[1]) > 1e-9*math.Abs(pair[1]) {
				t.Fatal(x, y, a, pair)
			}
		}
		if log(a*b) != log(a)+log(b) {
			t.Fatalf("log %v and log %v do not add up exactly", a, b)
		}
	}
}
