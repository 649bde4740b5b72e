// Command puzzlelab evaluates and compares strategies for Numberley, the Tower of
// Hanoi and two buckets. Run `puzzlelab --help`, or see the README.
package main

import (
	"github.com/puzzlelab/puzzlelab/bench"
	"github.com/puzzlelab/puzzlelab/cmd/lab"
)

func main() { lab.Main(bench.Lineup{}) }
