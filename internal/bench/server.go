package bench

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"brickyard/gateway"
)

// rules changes only what bots would run out of. Every built-in script and check is live.
var rules = fmt.Sprintf(`return {
  character = { items = { [%d] = %d } },
  property = { friends_build = true, max_models = 60000, max_bricks = 1e9 },
}`, wall, wallsEach)

// server is a running `brickyard serve`.
type server struct {
	auth, http string
	process    *exec.Cmd
	logPath    string
}

func startServer(ctx context.Context, program string, site *site, number int) (*server, error) {
	s := &server{logPath: filepath.Join(site.dir, fmt.Sprintf("server%d.log", number))}
	log, err := os.Create(s.logPath)
	if err != nil {
		return nil, err
	}
	defer log.Close()

	s.process = exec.CommandContext(ctx, program, "serve", "--listen=127.0.0.1", "--auth-port=0", "--world-port=0", "--http-port=0",
		"--pprof", fmt.Sprint("--max-players=", gateway.MostPlayers))
	s.process.Dir, s.process.Stderr, s.process.SysProcAttr = site.dir, log, endsWithParent()
	// The operator's own settings would lead it to their live data.
	s.process.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "BRICKYARD_") })
	if site.data.URL != "" {
		s.process.Env = append(s.process.Env, "BRICKYARD_DB="+site.data.URL)
	}
	out, err := s.process.StdoutPipe()
	if err == nil {
		err = s.process.Start()
	}
	if err != nil {
		return nil, err
	}
	var world string
	if _, err := fmt.Fscanf(out, "ready auth=%s world=%s http=%s\n", &s.auth, &world, &s.http); err != nil {
		s.stop()
		return nil, fmt.Errorf("the server did not start%s", s.complaints())
	}
	return s, nil
}

func (s *server) stop() {
	_ = s.process.Process.Kill() // its data is scratch
	_ = s.process.Wait()
}

// complaints is the last error in the server's log, ready to end a sentence with.
func (s *server) complaints() string {
	log, _ := os.ReadFile(s.logPath)
	last := ""
	for line := range strings.Lines(string(log)) {
		if strings.Contains(line, "level=ERROR") || strings.HasPrefix(line, "brickyard: ") {
			last = "; the server said: " + strings.TrimSpace(line)
		}
	}
	return last
}

func (s *server) get(ctx context.Context, path string, read func(io.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+s.http+path, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, response.Status)
	}
	return read(response.Body)
}

// metrics is the server's own, by name.
type metrics map[string]float64

func (s *server) metrics(ctx context.Context) (metrics, error) {
	found := metrics{}
	return found, s.get(ctx, "/metrics", func(body io.Reader) error {
		lines := bufio.NewScanner(body)
		for lines.Scan() {
			name, text, _ := strings.Cut(lines.Text(), " ")
			if value, err := strconv.ParseFloat(text, 64); err == nil {
				found[name] = value
			}
		}
		return lines.Err()
	})
}

// settled is the metrics and a heap profile after two collections, the second of which empties the pools.
func (s *server) settled(ctx context.Context, heap io.Writer) (metrics, error) {
	for _, out := range []io.Writer{io.Discard, heap} {
		if err := s.profile(ctx, "heap?gc=1", out); err != nil {
			return nil, err
		}
	}
	return s.metrics(ctx)
}

func (s *server) profile(ctx context.Context, which string, out io.Writer) error {
	return s.get(ctx, "/debug/pprof/"+which, func(body io.Reader) error {
		_, err := io.Copy(out, body)
		return err
	})
}
