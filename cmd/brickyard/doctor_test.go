package main

import (
	"net"
	"os"
	"strconv"
	"strings"
	"testing"
)

func TestDoctorOnlyWarnsOfAnEmptyFolderAndLeavesItEmpty(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "doctor --demo --keep-days 7 --trace Ann").prints(exitDone, "there is no database in ./data", "Failures: 0.")
	entries, err := os.ReadDir(".")
	check(t, err)
	equal(t, "files made", len(entries), 0)
}

func TestDoctorReadsTheServersSettings(t *testing.T) {
	inEmptyFolder(t)
	held, err := net.Listen("tcp4", "127.0.0.1:0")
	check(t, err)
	port := strconv.Itoa(held.Addr().(*net.TCPAddr).Port)
	check(t, held.Close())
	t.Setenv("BRICKYARD_DATA", "kept")
	t.Setenv("BRICKYARD_PUBLIC", "192.0.2.7") // kept for documentation; doctor never dials the public address
	piped(t, "correct horse\n", "account add Ann --password-stdin").prints(exitDone)
	write(t, "mine/rules.lua", "return {}")

	brickyard(t, "doctor --downloads --scripts mine --http-port "+port).prints(exitDone,
		"icons from 192.0.2.7:"+port, "mine loads as version", "accounts for players: 1",
		"\nAUTHSERVERIP=0:192.0.2.7,\nUGCUSE3DSERVICES=7:0,\nUGCSERVERIP=0:192.0.2.7,\nUGCSERVERPORT=1:"+port+",\nUGCSERVERDIR=0:/ugc,\n")
}

func TestDoctorGoesOnPastAFailure(t *testing.T) {
	inEmptyFolder(t)
	write(t, "scripts/rules.lua", "return { bbb = { consume_brick = true } }")
	write(t, "data", "notes")
	out := brickyard(t, "doctor --public 192.0.2.7:1001 --client scripts").prints(exitFailed, "without a port", "bbb.consume_bricks", "is a file",
		"no game client in", "Failures: 4.")
	equal(t, "boot.cfg lines", strings.Contains(out, "AUTHSERVERIP"), false)
}
