//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAnUnwritableFolderIsExplained(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	check(t, os.Mkdir(filepath.Join(f.path, "locked"), 0o555))
	if os.Geteuid() == 0 { // root writes anywhere, so the child gives that up
		const nobody = 65534
		f.as = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		for _, path := range []string{installed, filepath.Dir(installed), f.path, filepath.Dir(f.path)} {
			check(t, os.Chmod(path, 0o755))
		}
	}
	for _, data := range []string{"locked", "locked/data"} {
		f.refusesToStart([]string{"--data", data}, "cannot write in the data folder", "locked", "let this user write there", "--data")
	}
}
