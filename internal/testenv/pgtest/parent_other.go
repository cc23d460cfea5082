//go:build unix && !linux

package pgtest

import "syscall"

// endWithParent does nothing where the system cannot do it.
func endWithParent(*syscall.SysProcAttr) {}
