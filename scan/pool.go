package scan

import (
	"runtime"
	"sync"
)

// pool runs tasks on goroutines that last, since a new one would first have to
// grow its stack for the parsers.
type pool struct {
	tasks   chan func()
	pending sync.WaitGroup
}

const maxQueued = 1024

// newPool has more goroutines than cores, as some will be waiting for the disk.
func newPool() *pool {
	p := &pool{tasks: make(chan func(), maxQueued)}
	for range 2 * runtime.GOMAXPROCS(0) {
		go func() {
			for task := range p.tasks {
				task()
				p.pending.Done()
			}
		}()
	}
	return p
}

// run queues a task, or runs it at once if the queue is full.
func (p *pool) run(task func()) {
	p.pending.Add(1)
	select {
	case p.tasks <- task:
	default:
		task()
		p.pending.Done()
	}
}

// idle reports whether a goroutine may have nothing to do.
func (p *pool) idle() bool { return len(p.tasks) == 0 }

func (p *pool) wait() { p.pending.Wait() }

func (p *pool) stop() { close(p.tasks) }
