// Package child starts other people's programs, keeps them within limits, and ends them
// with all that they started.
package child

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Place says where programs run. The zero Place is the current folder, with no sandbox.
type Place struct {
	Dir     string
	Env     []string // added to the environment
	Sandbox *Sandbox
}

// A Launcher makes the commands for one program, as often as it is needed.
type Launcher struct {
	path   string
	prefix []string // the words before the program's arguments
	dir    string
	env    []string
	mark   string // in the environment of all that it starts
}

// Launcher finds a program. In a sandbox it can read the given files, and its own.
func (p Place) Launcher(ctx context.Context, program string, files ...string) (*Launcher, error) {
	if p.Dir != "" && filepath.Base(program) != program && !filepath.IsAbs(program) {
		program = filepath.Join(p.Dir, program)
	}
	path, roots, err := locate(ctx, program)
	if err != nil {
		return nil, err
	}
	l := &Launcher{path: path, prefix: []string{path}, dir: p.Dir, mark: "PUZZLELAB_BOT=" + rand.Text()}
	l.env = (&exec.Cmd{Dir: p.Dir, Env: slices.Concat(os.Environ(), p.Env, []string{"PYTHONUNBUFFERED=1", l.mark})}).Environ() // each name once
	if p.Sandbox == nil {
		return l, nil
	}
	options, err := p.Sandbox.options(p.Dir, slices.Concat(roots, []string{path}, files))
	l.path, l.prefix = p.Sandbox.bubblewrap, slices.Concat([]string{"bwrap"}, options, []string{"--", path})
	l.env = slices.Concat(sandboxEnvironment(), p.Env, []string{"PYTHONUNBUFFERED=1", l.mark})
	return l, err
}

// Command returns the command that runs the program with some arguments.
func (l *Launcher) Command(args ...string) *exec.Cmd {
	return &exec.Cmd{Path: l.path, Args: slices.Concat(l.prefix, args), Dir: l.dir, Env: l.env}
}

// KillStrays ends the processes that have left the groups of the launcher's commands,
// apart from those that belong to the given groups, which are still at work.
func (l *Launcher) KillStrays(working ...int) { killMarked(l.mark, working) }

// Run runs a command to its end, within limits of time and memory. It returns the start
// of what the command printed, and an error if it did not succeed.
func (p Place) Run(ctx context.Context, words []string, timeout time.Duration, memory int64) (output string, err error) {
	l, err := p.Launcher(ctx, words[0])
	if err != nil {
		return "", err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer time.AfterFunc(timeout, func() { stop(fmt.Errorf("it did not finish within %v", timeout)) }).Stop()
	printed := new(head)
	cmd := l.Command(words[1:]...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = printed, printed, time.Second
	group, err := Start(cmd)
	if err != nil {
		return "", err
	}
	defer l.KillStrays()
	defer group.Kill()
	defer context.AfterFunc(ctx, group.Kill)()
	defer Limit(cmd.Process.Pid, memory, stop)()
	err = cmd.Wait()
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	} else if errors.Is(err, exec.ErrWaitDelay) {
		err = nil // it succeeded, but left a helper behind
	}
	return strings.TrimSpace(string(*printed)), err
}

// A head keeps the first bytes that are written to it.
type head []byte

// Write implements io.Writer.
func (h *head) Write(data []byte) (int, error) {
	*h = append(*h, data[:min(len(data), 1<<14-len(*h))]...)
	return len(data), nil
}
