//go:build !unix

package pgtest

import "syscall"

const supported = false

func handOver(string) error { return nil }

func processAttributes() *syscall.SysProcAttr { return nil }
