package trace

import (
	"bytes"
	"io"
	"log/slog"
	"strings"
	"testing"

	"brickyard/net/wire"
)

func chat(t *testing.T) []byte {
	packet, err := wire.EncodeFrom(wire.FromClient, &wire.GeneralChat{Text: "hello"})
	if err != nil {
		t.Fatal(err)
	}
	return packet
}

func following(tracer *Tracer) *Tap {
	tap := tracer.Tap("world")
	tap.Identify(true)
	tap.Validated()
	return tap
}

func TestItStopsAtItsLimitOnAWholeLine(t *testing.T) {
	var file, log bytes.Buffer
	tracer := start("Ann", &file, 2000, slog.New(slog.NewTextHandler(&log, nil)))
	tap := following(tracer)
	for range 100 {
		tap.Packet(wire.FromClient, chat(t))
	}
	tracer.Close()
	if file.Len() > 2000 || file.Len() < 1500 || !strings.HasSuffix(file.String(), "}\n") {
		t.Errorf("wrote %d bytes: %s", file.Len(), &file)
	}
	if strings.Count(log.String(), "stopped at its limit") != 1 {
		t.Errorf("the log has %q", &log)
	}
}

func TestADiskThatHangsDropsPacketsAndSaysSo(t *testing.T) {
	disk, file := io.Pipe()
	tracer := New("Ann", file, slog.New(slog.DiscardHandler))
	tap := following(tracer)
	huge := append(chat(t), make([]byte, 8<<20)...)
	for range 200 {
		tap.Packet(wire.FromClient, huge)
	}
	go func() {
		tracer.Close()
		_ = file.Close()
	}()
	text, _ := io.ReadAll(disk)
	if !bytes.Contains(text, []byte(`"dropped":`)) || !bytes.Contains(text, []byte("too long to show")) {
		t.Errorf("the trace is %.2000s", text)
	}
}

func TestItSaysSoIfThePlayerNeverCame(t *testing.T) {
	for _, came := range []bool{false, true} {
		var log bytes.Buffer
		tracer := New("Anm", io.Discard, slog.New(slog.NewTextHandler(&log, nil)))
		tracer.Tap("auth").Identify(came)
		tracer.Close()
		if strings.Contains(log.String(), "never connected") == came {
			t.Errorf("came: %v; the log has %q", came, &log)
		}
	}
}
