package harness

// jobCounts say how many jobs of a run still need each resource.
type jobCounts map[Resource]int

// acquire tells the resource of each strategy how many jobs it has.
func acquire(jobs []Job) jobCounts {
	counts := jobCounts{}
	for _, job := range jobs {
		if job.strategy.Resource != nil {
			counts[job.strategy.Resource]++
		}
	}
	for resource, count := range counts {
		resource.Acquire(count)
	}
	return counts
}

// finish releases a job's resource if no later job needs it.
func (c jobCounts) finish(job Job) {
	resource := job.strategy.Resource
	if resource == nil {
		return
	}
	c[resource]--
	if c[resource] == 0 {
		resource.Release()
		delete(c, resource)
	}
}

// releaseAll is for the resources whose jobs an interruption has left undone.
func (c jobCounts) releaseAll() {
	for resource := range c {
		resource.Release()
	}
}
