package main

import (
	"testing"

	"brickyard/internal/testserver"
)

func TestMCPSaysWhyItCannotLogIn(t *testing.T) {
	inEmptyFolder(t)
	server := testserver.Start(t)
	password := server.AddAccount("ann", 0)
	line := "mcp --account ann --http " + server.HTTP

	brickyard(t, line).complains(exitUsage, "--password-file", "BRICKYARD_PASSWORD")
	brickyard(t, line+" --password-file -").complains(exitUsage, "standard input")
	brickyard(t, line+" --password-file absent").complains(exitFailed, "absent")
	t.Setenv("BRICKYARD_PASSWORD", "wrong")
	brickyard(t, line).complains(exitFailed, "Wrong account name or password")
	t.Setenv("BRICKYARD_PASSWORD", password)
	brickyard(t, line).complains(exitFailed, "no character", "--character")
	equal(t, "standard output", brickyard(t, line+" --character Ann").prints(exitDone), "")

	server.Close()
	waiting := brickyard(t, line)
	waiting.prints(exitDone)
	contains(t, waiting.err, "cannot be reached")
}

func TestServeRefusesAWebOriginThatIsNone(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "serve --web-origin bricks.example").complains(exitUsage, "--web-origin", "https://")
}
