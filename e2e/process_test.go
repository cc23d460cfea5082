package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

const password = "correct horse"

// folder is where an operator runs the binary. It starts out empty.
type folder struct {
	t    *testing.T
	path string
	as   *syscall.SysProcAttr // another user, if any
}

func newFolder(t *testing.T) folder {
	t.Helper()
	check(t, dependOnSources())
	return folder{t: t, path: t.TempDir()}
}

func (f folder) write(name, text string) {
	f.t.Helper()
	path := filepath.Join(f.path, name)
	check(f.t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(f.t, os.WriteFile(path, []byte(text), 0o644))
}

// run runs a command that must succeed, and gives what it printed.
func (f folder) run(args ...string) string {
	f.t.Helper()
	p := f.start(args...)
	equal(f.t, "exit status", p.wait(), 0)
	return p.out.String()
}

func (f folder) addAccount(name string, flags ...string) {
	f.t.Helper()
	f.run(append([]string{"account", "add", name, "--password-stdin"}, flags...)...)
}

// process is a child that is killed when its test ends.
type process struct {
	t        *testing.T
	cmd      *exec.Cmd
	out, log output
	ended    chan struct{}
}

func (f folder) start(args ...string) *process {
	t := f.t
	t.Helper()
	p := &process{t: t, cmd: exec.Command(installed, args...), ended: make(chan struct{})}
	p.cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "BRICKYARD_") })
	p.cmd.Env = append(p.cmd.Env, "GORACE=atexit_sleep_ms=0")
	p.cmd.Dir, p.cmd.SysProcAttr = f.path, f.as
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = strings.NewReader(password+"\n"), &p.out, &p.log
	check(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait()
		close(p.ended)
	}()
	t.Cleanup(func() {
		p.kill()
		if log := p.log.String(); strings.Contains(log, "DATA RACE") || strings.Contains(log, "panic") {
			t.Error("the child raced or panicked")
		}
		if log := p.log.String(); t.Failed() && log != "" {
			t.Logf("brickyard %s:\n%s", strings.Join(args, " "), log)
		}
	})
	return p
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended already
	<-p.ended
}

func (p *process) signal(signal os.Signal) {
	p.t.Helper()
	if runtime.GOOS == "windows" {
		p.t.Skip("Windows cannot send a signal to a child")
	}
	check(p.t, p.cmd.Process.Signal(signal))
}

// wait gives the exit status.
func (p *process) wait() int {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-patience(p.t).Done():
		p.t.Fatal("the child does not end")
	}
	return p.cmd.ProcessState.ExitCode()
}

// awaitLog gives the next line of the log that matches, from after the last one that it gave.
func (p *process) awaitLog(pattern string) string {
	p.t.Helper()
	return p.await(&p.log, pattern)
}

func (p *process) await(o *output, pattern string) string {
	p.t.Helper()
	line, ctx := regexp.MustCompile(`.*(?:`+pattern+`).*\n`), patience(p.t)
	for ended := false; ; {
		text := o.String()[o.awaited:]
		if at := line.FindStringIndex(text); at != nil {
			o.awaited += at[1]
			return text[at[0]:at[1]]
		}
		if ended || ctx.Err() != nil {
			p.t.Fatalf("the child has printed no line with %s", pattern)
		}
		select {
		case <-p.ended:
			ended = true
		case <-time.After(5 * time.Millisecond):
		}
	}
}

type output struct {
	mu      sync.Mutex
	text    strings.Builder
	awaited int
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(data)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// server is a `brickyard serve` that has said it is ready.
type server struct {
	*process
	auth, world, http string
}

// startServing asks for free ports, unless a flag names one.
func (f folder) startServing(flags ...string) *process {
	f.t.Helper()
	return f.start(append([]string{"serve", "--auth-port=0", "--world-port=0", "--http-port=0"}, flags...)...)
}

func (f folder) serve(flags ...string) *server {
	f.t.Helper()
	s := &server{process: f.startServing(flags...)}
	_, err := fmt.Sscanf(s.await(&s.out, "ready"), "ready auth=%s world=%s http=%s\n", &s.auth, &s.world, &s.http)
	check(f.t, err)
	return s
}

// serveFor starts a server in an empty folder, with an account for each name.
func serveFor(t *testing.T, names ...string) (folder, *server) {
	t.Helper()
	f := newFolder(t)
	s := f.serve()
	for _, name := range names {
		f.addAccount(name)
	}
	return f, s
}
