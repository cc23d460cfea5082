package main

import (
	"os"
	"strings"
	"testing"

	"brickyard/internal/testenv/pgtest"
)

func TestCommandsOnPostgres(t *testing.T) {
	inEmptyFolder(t)
	cluster := pgtest.Start(t)
	url := cluster.NewDatabase(t)
	brickyard(t, "account list --db "+url).complains(1, "no Brickyard data")
	piped(t, "secret", "account add ann --password-stdin --db "+url).prints(0)
	for line, status := range map[string]int{"serve " + url: 2, "serve --database=" + url: 2, "serve --data " + url: 1, "serve --db x" + url: 1} {
		r := brickyard(t, line)
		r.complains(status)
		equal(t, "the password is in "+r.err, strings.Contains(r.err, cluster.Password), false)
	}

	t.Setenv("BRICKYARD_DB", url)
	t.Run("serving", func(t *testing.T) {
		serve(t)
		auth, _ := serve(t) // a second node
		brickyard(t, "bot --count 2 --actions 4 --pace 1ms --server "+auth).prints(0, "8 actions, 0 refused")
	})
	brickyard(t, "account list").prints(0, "ann", "Bot4")
	left, err := os.ReadDir(".")
	check(t, err)
	equal(t, "files in the working folder", len(left), 0)
}
