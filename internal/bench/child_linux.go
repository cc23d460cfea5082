package bench

import "syscall"

// endsWithParent is for when the benchmark is killed, and cannot stop its server.
func endsWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
