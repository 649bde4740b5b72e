package buckets

// Strategies lists the built-in solvers. To add one, write its file and a row here.
func Strategies() []Strategy {
	return []Strategy{
		{
			Name: "bfs", Description: "breadth-first search over the levels",
			New: func() Solver { return new(bfs) }, Estimate: edgeStates, Limit: maxStates,
		},
		{
			Name: "simulation", Description: "fill, pour and empty until the goal appears",
			New: func() Solver { return new(simulation) }, Estimate: cycleActions, Limit: 2e8,
		},
		{
			Name: "number-theory", Description: "the extended gcd, in logarithmic time",
			New: func() Solver { return new(numberTheory) },
		},
	}
}

// A Strategy describes a solver to the harness. Only Name and New are required.
type Strategy struct {
	Name        string
	Description string
	New         func() Solver // called afresh for each evaluation

	// Estimate, if set, returns its work on a problem. It is not run past Limit.
	Estimate func(Problem) float64
	Limit    float64
}
