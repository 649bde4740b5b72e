package child

import "time"

// An Activity is what a process and its descendants are seen to be doing.
type Activity int

// The activities.
const (
	Busy    Activity = iota // computing, or asleep for a set time
	Unknown                 // the system does not tell
	Idle                    // all wait for something, which may be their input
	Reading                 // one waits for its standard input, and no other process is busy
	Stuck                   // a lone thread waits for its standard input: nothing else can happen
	Ended
)

// An Ending says how a process ended.
type Ending struct {
	Failure string // as in "exit status 1"; "" if it succeeded
	CPU     time.Duration
	Peak    int64 // resident bytes, or 0 if they are not known
}
