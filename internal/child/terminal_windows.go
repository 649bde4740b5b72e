package child

import (
	"errors"
	"io"
	"os/exec"
	"time"
)

// A Terminal cannot be opened on Windows, so none of its methods is ever called.
type Terminal struct{ terminalMethods }

type terminalMethods interface {
	Send(text string)
	EndInput()
	Receive(wait time.Duration, buffer []byte, output, messages io.Writer) (printed, complained int)
	Closed() bool
	Close()
}

// StartOnTerminal returns an error.
func StartOnTerminal(*exec.Cmd, bool) (*Terminal, Group, error) {
	return nil, Group{}, errors.New("players need a Unix terminal: run the lab under WSL, or use --bot or --function")
}
