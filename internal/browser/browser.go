// Package browser drives the console in a real Chromium, for tests. One browser serves all of a package's tests,
// whose TestMain calls [Main].
//
// This package is not offered to other programs.
package browser

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"brickyard/internal/testenv"
)

var shared struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

// Main runs a package's tests, and then ends the browser if any of them started it.
func Main(m *testing.M) {
	status := m.Run()
	if shared.stop != nil {
		shared.stop()
	}
	os.Exit(status)
}

func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("BRICKYARD_TEST_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testenv.Missing(t, "the program chromium, on PATH or in BRICKYARD_TEST_CHROMIUM")
	return ""
}

func started(t testing.TB) context.Context {
	t.Helper()
	program := findChromium(t)
	shared.once.Do(func() {
		// For what Chromium leaves behind when it is killed.
		var scratch string
		if scratch, shared.err = os.MkdirTemp("", "chromium"); shared.err != nil { //nolint:usetesting // the browser outlives this test
			return
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(program),
			chromedp.Env("TMPDIR="+scratch),
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
			chromedp.Flag("hide-scrollbars", false),
			chromedp.Flag("use-angle", "swiftshader"), // WebGL without a graphics card
			chromedp.Flag("enable-unsafe-swiftshader", true),
			chromedp.Flag("disable-gpu-compositing", true), // as on a machine without one, and several times quicker
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), // or it would not start
		)
		allocator, endAllocator := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, endBrowser := chromedp.NewContext(allocator)
		shared.ctx, shared.stop = ctx, func() { endBrowser(); endAllocator(); _ = os.RemoveAll(scratch) }
		shared.err = chromedp.Do(ctx)
	})
	if shared.err != nil {
		t.Fatalf("starting %s: %v", program, shared.err)
	}
	return shared.ctx
}
