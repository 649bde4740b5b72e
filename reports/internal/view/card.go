package view

import _ "embed"

// A Card is an interactive part of the page.
type Card struct {
	Template string // of html/template; it gets the Data, and the ID of its section
	Data     any
	Scripts  []string
	Once     bool // one for each puzzle is enough
}

// An Animation is one small solution, as the state after each step.
type Animation struct {
	Puzzle   string    `json:"puzzle"`
	Title    string    `json:"-"`
	Sizes    []int64   `json:"sizes"` // of what is drawn
	Goal     int64     `json:"goal"`  // if the scene shows one
	States   [][]int64 `json:"states"`
	Captions []string  `json:"captions"`

	// Beside the puzzle stands what an algorithm holds at each step, if that is known.
	Beside  string       `json:"-"`                 // its heading
	Stacks  [][]string   `json:"stacks,omitempty"`  // the calls in progress, outermost first
	Reached [][][2]int64 `json:"reached,omitempty"` // the states that the step first reaches
}

var (
	//go:embed animation.html
	animationTemplate string
	//go:embed animation.js
	animationScript string
)

// Card returns the card that plays the animation, given the script that draws its scene.
func (a Animation) Card(scene string) *Card {
	return &Card{Template: animationTemplate, Data: a, Scripts: []string{animationScript, scene}, Once: true}
}
