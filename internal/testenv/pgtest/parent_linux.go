package pgtest

import "syscall"

// endWithParent stops the server even when a test panics or times out.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGQUIT }
