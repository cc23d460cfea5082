package browsertest

import (
	"testing"

	"brickyard/internal/browser"
	"brickyard/internal/testserver"
)

func TestAPageOpensTheSocketWithACookieThatItCannotRead(t *testing.T) {
	tab := visit(t, testserver.Start(t).Console("Ann", 0), "/properties")
	got := browser.Eval[string](tab, `new Promise((resolve) => {
		const socket = new WebSocket("ws://" + location.host + "/api/socket");
		socket.onopen = () => socket.send(JSON.stringify({ id: 1, name: "Login" }));
		socket.onerror = () => resolve("no socket");
		socket.onmessage = (event) => resolve(JSON.parse(event.data).fields.character + document.cookie);
	})`)
	if got != "Ann" {
		t.Errorf("got %q, want the character and no cookie", got)
	}
}
