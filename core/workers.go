package core

import "runtime"

// workers runs each job on a goroutine of its own, and keeps a few for the next jobs. A new goroutine
// has to grow its stack several times on the way into a script, which costs more than the script.
type workers struct {
	jobs    chan func()   // unbuffered, so only an idle worker takes one
	idle    chan struct{} // a token for each that may wait
	stopped <-chan struct{}
}

func newWorkers(stopped <-chan struct{}) *workers {
	return &workers{jobs: make(chan func()), idle: make(chan struct{}, 4*runtime.GOMAXPROCS(0)), stopped: stopped}
}

func (w *workers) spawn(job func()) {
	select {
	case w.jobs <- job:
	default:
		go func() {
			for ; job != nil; job = w.next() {
				job()
			}
		}()
	}
}

// next gives nil if enough are idle already, or the World has stopped.
func (w *workers) next() func() {
	select {
	case w.idle <- struct{}{}:
		defer func() { <-w.idle }()
	default:
		return nil
	}
	select {
	case job := <-w.jobs:
		return job
	case <-w.stopped:
		return nil
	}
}
