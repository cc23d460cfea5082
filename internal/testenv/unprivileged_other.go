//go:build !unix

package testenv

import "testing"

// RanUnprivileged skips a test of permission bits, which this system does not have.
func RanUnprivileged(t *testing.T) bool {
	t.Helper()
	t.Skip("this system has no permission bits")
	return true
}
