package main

import (
	"os"
	"testing"

	"brickyard/internal/testenv"
	"brickyard/net/wire"
)

func TestWireRoundTrips(t *testing.T) {
	inEmptyFolder(t)
	for _, c := range []struct {
		from    wire.Sender
		flag    string
		message wire.Message
		words   []string
	}{
		{wire.FromClient, "client", &wire.LoginRequest{Username: "Zoë"}, []string{`"LoginRequest"`, `"username": "Zoë"`}},
		{wire.FromClient, "client", &wire.BBBSaveRequest{LocalID: 1<<58 + 1, Model: []byte{0, 255}}, []string{`"BBBSaveRequest"`, "288230376151711745"}},
		{wire.FromServer, "server", &wire.BlueprintSaveResponse{Reason: 11}, []string{`"BlueprintSaveResponse"`, `"reason": 11`}},
	} {
		packet, err := wire.EncodeFrom(c.from, c.message)
		check(t, err)
		write(t, "packet.bin", string(packet))
		for _, text := range asSaved(t, brickyard(t, "wire decode packet.bin --from "+c.flag).prints(0, c.words...)) {
			equal(t, "bytes", piped(t, text, "wire encode -").prints(0), string(packet))
		}
	}
}

func TestTheRetailClientsSaveRoundTrips(t *testing.T) {
	message, err := os.ReadFile(testenv.Shared(t, "vectors", "messages", "client", "BBBSaveRequest.bin"))
	check(t, err)
	inEmptyFolder(t)
	const header, subject = "\x53\x04\x00\x05\x00\x00\x00\x00", "\x01\x00\x00\x00\x00\x00\x00\x10"
	packet := header + subject + string(message)
	write(t, "save.json", piped(t, packet, "wire decode --from client -").prints(0, "BBBSaveRequest"))
	equal(t, "bytes", brickyard(t, "wire encode save.json").prints(0), packet)
}

func TestWireMistakes(t *testing.T) {
	inEmptyFolder(t)
	login, err := wire.EncodeFrom(wire.FromClient, &wire.LoginRequest{})
	check(t, err)
	write(t, "cut.bin", string(login[:20]))
	brickyard(t, "wire decode --from client cut.bin").complains(1, "cut.bin", "LoginRequest")
	brickyard(t, "wire decode --from server missing.bin").complains(1, "missing.bin")
	piped(t, "", "wire decode --from client -").complains(1)
	piped(t, "{", "wire encode -").complains(1)
	piped(t, `{"name": "LoginRequest", "from": "client", "fields": {"usrname": "Ann"}}`, "wire encode -").complains(1, "usrname", "username")
}
