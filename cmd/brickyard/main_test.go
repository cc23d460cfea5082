package main

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// inEmptyFolder gives a test a working folder of its own, free ports, and none of the developer's settings.
func inEmptyFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "BRICKYARD_") {
			t.Setenv(name, "") // which puts it back afterwards
			check(t, os.Unsetenv(name))
		}
	}
	for _, port := range []string{"AUTH", "WORLD", "HTTP"} {
		t.Setenv("BRICKYARD_"+port+"_PORT", "0")
	}
}

// result is what came of a command.
type result struct {
	t        *testing.T
	status   int
	out, err string
}

// brickyard runs a command line whose arguments have no spaces in them.
func brickyard(t *testing.T, line string) result { return piped(t, "", line) }

func piped(t *testing.T, input, line string) result {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var out, err strings.Builder
	status := run(&terminal{ctx, strings.NewReader(input), &out, &err}, strings.Fields(line))
	return result{t, status, out.String(), err.String()}
}

// prints wants that exit status and those words on standard output, which it gives.
func (r result) prints(status int, words ...string) string {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("exit status %d, want %d\n%s%s", r.status, status, r.out, r.err)
	}
	contains(r.t, r.out, words...)
	return r.out
}

// complains wants that exit status, and no output but one line on standard error with those words.
func (r result) complains(status int, words ...string) {
	r.t.Helper()
	equal(r.t, "standard output", r.prints(status), "")
	if !strings.HasPrefix(r.err, "brickyard: ") || strings.Count(r.err, "\n") != 1 {
		r.t.Errorf("want one line of complaint, got %q", r.err)
	}
	contains(r.t, r.err, words...)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(text), 0o644))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is not in:\n%s", word, text)
		}
	}
}

func TestHelp(t *testing.T) {
	inEmptyFolder(t)
	for command, words := range map[string][]string{
		"":                 {"serve --demo", "account add", "check", "test", "bot", "model split", "wire decode", "version"},
		"serve":            {"ready auth=", "--public", "--reload", "$BRICKYARD_AUTH_PORT", "$BRICKYARD_HTTP_PORT", "1001", "2005", "8080"},
		"account":          {"add", "list", "password", "ban", "level"},
		"account add":      {"--password-stdin", "--gm", "--data"},
		"account password": {"--password-stdin"},
		"account ban":      {"--lift"},
		"check":            {"./scripts"},
		"test":             {"--filter", "--output"},
		"bot":              {"--server", "--count"},
		"model split":      {"--out", "--json"},
		"wire decode":      {"--from"},
		"wire encode":      {"standard input"},
	} {
		r := brickyard(t, command+" --help")
		r.prints(0, append(words, "Usage: brickyard "+command)...)
		equal(t, "standard error", r.err, "")
	}
	left, err := os.ReadDir(".")
	check(t, err)
	equal(t, "files made by asking for help", len(left), 0)
}

func TestNoCommandShowsTheHelpAsAMistake(t *testing.T) {
	r := brickyard(t, "")
	equal(t, "standard output", r.prints(2), "")
	contains(t, r.err, "Usage: brickyard", "serve --demo")
}

func TestWrongUsage(t *testing.T) {
	inEmptyFolder(t)
	for line, word := range map[string]string{
		"srve":                         `"serve"`,
		"serve --demoo":                `"--demo"`,
		"serve --auth-port 70000":      "--auth-port",
		"serve --reload sometimes":     `"tested"`,
		"serve --log-level loud":       "--log-level",
		"serve --public 0.0.0.0":       "--public",
		"serve --public host:2005":     "without a port",
		"account":                      `"add"`,
		"account add":                  "<name>",
		"account add ann":              "--password-stdin",
		"account level ann 10":         "10",
		"bot --count 0":                "--count",
		"model split":                  "<file>",
		"test --output pictures":       "pictures",
		"wire decode -":                "--from",
		"wire decode --from nowhere -": `"client"`,
	} {
		t.Run(line, func(t *testing.T) { brickyard(t, line).complains(2, word, "--help") })
	}
}

func TestFlagsAreReadFromTheEnvironment(t *testing.T) {
	inEmptyFolder(t)
	t.Setenv("BRICKYARD_DATA", "elsewhere")
	t.Setenv("BRICKYARD_PASSWORD_STDIN", "true")
	piped(t, "secret", "account add ann").prints(0)
	brickyard(t, "account list --data elsewhere").prints(0, "ann")
	brickyard(t, "account list --data outranks").complains(1, "outranks")

	t.Setenv("BRICKYARD_WORLD_PORT", "high")
	brickyard(t, "serve").complains(2, "BRICKYARD_WORLD_PORT")
}

func TestVersion(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "version").prints(0, "brickyard ", runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH+"\n")
}
