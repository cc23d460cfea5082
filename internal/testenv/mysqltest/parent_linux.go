package mysqltest

import (
	"os/exec"
	"syscall"
)

// endWithParent stops the server even when a test panics or times out.
func endWithParent(server *exec.Cmd) {
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
