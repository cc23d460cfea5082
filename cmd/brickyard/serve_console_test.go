package main

import (
	"context"
	"regexp"
	"strings"
	"testing"
)

// interrupting stops a server as soon as it says that it is ready.
type interrupting struct {
	strings.Builder
	interrupt func()
}

func (w *interrupting) Write(line []byte) (int, error) {
	w.interrupt()
	return w.Builder.Write(line)
}

func TestEachStartLogsANewLinkUntilThereIsAnOperator(t *testing.T) {
	inEmptyFolder(t)
	link := func(level string) string {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		out, log := &interrupting{interrupt: interrupt}, &strings.Builder{}
		equal(t, "exit status", run(&terminal{ctx, strings.NewReader(""), out, log}, []string{"serve", "--listen=127.0.0.1", "--log-level=" + level}), 0)
		ready := regexp.MustCompile(`^ready .* http=(\S+)\n$`).FindStringSubmatch(out.String())
		if ready == nil {
			t.Fatalf("standard output has %q", out)
		}
		_, rest, found := strings.Cut(log.String(), " link=http://"+ready[1])
		equal(t, "a link is logged", found, true)
		path, _, _ := strings.Cut(rest, "\n")
		return path
	}
	first, second := link("warn"), link("warn")
	if !regexp.MustCompile(`^/#/welcome/\w{26}$`).MatchString(first) || first == second {
		t.Errorf("the links end in %q and %q", first, second)
	}
	piped(t, "correct horse\n", "account add ann --gm --password-stdin").prints(0)
	equal(t, "the link's end once there is an operator", link("info"), "/")
}
