//go:build unix

package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// RanUnprivileged is for a top-level test of permission bits, which do not bind root. As root it runs
// the test again as another user and gives true, and the caller returns.
func RanUnprivileged(t *testing.T) bool {
	t.Helper()
	if os.Geteuid() != 0 {
		return false
	}
	const nobody = 65534
	// The test's binary and t.TempDir are in folders that only root can enter.
	folder, err := os.MkdirTemp("", "unprivileged") //nolint:usetesting
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(folder)
	program, err := os.ReadFile(os.Args[0])
	copied := filepath.Join(folder, "test")
	if err == nil {
		err = os.WriteFile(copied, program, 0o755)
	}
	if err == nil {
		err = os.Chown(folder, nobody, nobody)
	}
	if err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), copied, "-test.run=^"+t.Name()+"$")
	child.Dir, child.Env = folder, []string{"TMPDIR=" + folder}
	child.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("as an unprivileged user: %v\n%s", err, output)
	}
	return true
}
