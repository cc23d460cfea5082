//go:build !unix

package doctor

// mayWriteIn cannot tell on Windows without writing. Opening a database that exists does tell.
func mayWriteIn(string) bool { return true }
