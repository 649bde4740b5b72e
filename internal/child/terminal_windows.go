package child

import (
	"errors"
	"io"
	"time"
)

// A Terminal cannot be opened on Windows, so none of its methods is ever called.
type Terminal struct{ terminalMethods }

type terminalMethods interface {
	Start(l *Launcher, args []string, typed bool) (pid int, err error)
	Send(text string)
	EndInput()
	Receive(wait time.Duration, buffer []byte, output, messages io.Writer) (received int)
	Ending() *Ending
	Kill() *Ending
	Close()
}

// OpenTerminal returns an error.
func OpenTerminal() (*Terminal, error) {
	return nil, errors.New("players need a Unix terminal: run the lab under WSL, or use --bot or --function")
}
