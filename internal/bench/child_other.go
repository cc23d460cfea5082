//go:build !linux

package bench

import "syscall"

// endsWithParent asks for nothing, since only Linux has such a setting.
func endsWithParent() *syscall.SysProcAttr { return nil }
