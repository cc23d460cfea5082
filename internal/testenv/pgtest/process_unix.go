//go:build unix

package pgtest

import (
	"os"
	"syscall"
)

const supported = true

// nobody runs PostgreSQL for root, whom it refuses.
const nobody = 65534

func handOver(folder string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return os.Chown(folder, nobody, nobody)
}

func processAttributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{}
	if os.Geteuid() == 0 {
		attributes.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	endWithParent(attributes)
	return attributes
}
