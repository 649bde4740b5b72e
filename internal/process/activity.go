package process

import "time"

// An Activity is what a process and its descendants are seen to be doing.
type Activity int

// The activities.
const (
	Busy    Activity = iota // computing, or asleep for a set time
	Unknown                 // the system does not tell
	Idle                    // all wait for something, but none is seen to wait for its input
	Reading                 // one waits for its standard input, and no other process is busy
	Stuck                   // a lone thread waits for its standard input: nothing else can happen
	Ended
)

// Activity says what the process is doing. Unless it is thorough, it looks at all threads only if
// the one that read the input before does not settle that.
func (p *Process) Activity(thorough bool) Activity {
	if p.ending != nil {
		return Ended
	}
	unread := p.wiring != Typed && p.Unread()
	activity := p.watcher.expected()
	if thorough || activity == Idle {
		activity = p.watcher.activity()
	} else if activity == Unknown {
		return Busy // it may be ending
	}
	if activity >= Reading && unread {
		return Busy // a thread that is being woken by its input is still shown as waiting for it
	}
	return activity
}

// LongPause is the time from which a program is taken to wait for input, and not for a timer, where the
// system cannot tell the two apart.
const LongPause = 2 * time.Second
