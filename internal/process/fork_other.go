//go:build !linux || !amd64

package process

import "errors"

// CanFork says whether [Process.Fork] can work on this system.
const CanFork = false

type forking struct{ original *Process }

// Fork works only on Linux with an amd64 CPU.
func (*Process) Fork() (*Process, error) { return nil, errors.ErrUnsupported }

// Resume has nothing to do here.
func (*Process) Resume() {}

func (*Process) discard()           {}
func (*Process) endCopy()           {}
func (*connection) endInputOfCopy() {}
func endingOfCopy(int) *Ending      { return nil }
