package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

const (
	// patience is how long anything may take. Only a failing test waits that long.
	patience = 45 * time.Second
	glance   = 30 * time.Millisecond
)

// Tab is one page with cookies of its own. A method that fails ends the test, and so does an exception
// in the page, or a breach of its content policy.
type Tab struct {
	t    testing.TB
	ctx  context.Context
	site string
}

// Open makes a tab of 1280 x 720 for a site such as "http://127.0.0.1:8080". It is closed when the test ends.
func Open(t testing.TB, site string) *Tab {
	t.Helper()
	browser := started(t)
	profile, err := chromedp.CallBrowser(browser, target.CreateBrowserContext, target.CreateBrowserContextParams{})
	if err != nil {
		t.Fatal(err)
	}
	window, err := chromedp.CallBrowser(browser, target.CreateTarget,
		target.CreateTargetParams{URL: "about:blank", BrowserContextID: profile.BrowserContextID, NewWindow: new(true)})
	if err != nil {
		t.Fatal(err)
	}
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithTargetID(window.TargetID))
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	messages, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err != nil {
				return
			}
			if isFault(message) {
				t.Errorf("the page says: %v", message)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-heard
		_, _ = chromedp.CallBrowser(browser, target.DisposeBrowserContext, target.DisposeBrowserContextParams(profile))
	})
	tab := &Tab{t: t, ctx: ctx, site: site}
	tab.Resize(1280, 720)
	tab.AllowMotion(false)
	return tab
}

// AllowMotion says whether pages may animate. At first they may not: a view that turns by itself keeps every core busy.
func (tab *Tab) AllowMotion(allowed bool) {
	tab.t.Helper()
	motion := &emulation.MediaFeature{Name: "prefers-reduced-motion", Value: "reduce"}
	if allowed {
		motion.Value = "no-preference"
	}
	tab.Do(func(ctx context.Context, page *chromedp.Target) (chromedp.Void, error) {
		_, err := cdp.Call(ctx, page, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{motion}})
		return chromedp.Void{}, err
	})
}

// isFault passes over the browser's own notes of requests that were refused or cut off, which pages deal with.
func isFault(message chromedp.ConsoleMessage) bool {
	isNetwork := strings.HasPrefix(message.Text, "Failed to load resource") || strings.HasPrefix(message.Text, "WebSocket connection")
	return message.Type == chromedp.ConsoleException || message.Type == "error" && !isNetwork
}

// Do runs chromedp's own actions.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	run(tab, chromedp.Steps(steps...))
}

func run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return result
}

// Resize sets the size of the page.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(width, height))
}

// Coarsen is Resize with a quarter of the pixels each way, which saves most of the time of drawing them in software.
func (tab *Tab) Coarsen(width, height int64) {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(width, height, chromedp.EmulateScale(0.25)))
}

// Go opens a page of the console, such as "/properties".
func (tab *Tab) Go(page string) {
	tab.t.Helper()
	if !Eval[bool](tab, `location.origin === %s && (location.hash = %s, true)`, tab.site, page) {
		tab.Do(chromedp.Navigate(tab.site + "/#" + page))
	}
}

// Reload loads the page anew.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.Do(chromedp.Reload())
}

// LogIn fills in the login form, and then has a page open.
func (tab *Tab) LogIn(account, password, page string) {
	tab.t.Helper()
	tab.Go(page)
	tab.Type(`input[name=account]`, account)
	tab.Type(`input[name=password]`, password+"\r")
	tab.Until(`document.querySelector("nav")`) // which the editor hides
}

// script puts each argument into the code as JSON.
func script(code string, args []any) string {
	if len(args) == 0 {
		return code
	}
	quoted := make([]any, len(args))
	for i, arg := range args {
		quoted[i], _ = json.Marshal(arg) // the page says if one is missing
	}
	return fmt.Sprintf(code, quoted...)
}

// Eval gives the value of JavaScript, once any promise is kept. Each %s stands for an argument, as JSON.
func Eval[T any](tab *Tab, code string, args ...any) T {
	tab.t.Helper()
	return run(tab, chromedp.Evaluate[T](script(code, args), chromedp.EvalAwaitPromise))
}

// Until waits for JavaScript to give a true value. Its arguments are those of [Eval].
func (tab *Tab) Until(code string, args ...any) {
	tab.t.Helper()
	condition := script(code, args)
	for end := time.Now().Add(patience); !Eval[bool](tab, "Promise.resolve("+condition+").then(Boolean)"); time.Sleep(glance) {
		if time.Now().After(end) {
			tab.Screenshot("failed-" + strings.ReplaceAll(tab.t.Name(), "/", "-"))
			tab.t.Fatalf("never true: %s\nThe page reads:\n%.3000s", condition, Eval[string](tab, "document.body.innerText"))
		}
	}
}

// Screenshot saves NAME.png in the folder that BRICKYARD_SCREENSHOTS names, if it names one.
func (tab *Tab) Screenshot(name string) {
	tab.t.Helper()
	folder := os.Getenv("BRICKYARD_SCREENSHOTS")
	if folder == "" {
		return
	}
	time.Sleep(time.Second) // for pictures to load and things to come to rest
	err := os.MkdirAll(folder, 0o750)
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, name+".png"), tab.Picture(), 0o600)
	}
	if err != nil {
		tab.t.Fatal(err)
	}
}

// Picture is what the page shows, as a PNG.
func (tab *Tab) Picture() []byte {
	tab.t.Helper()
	return run(tab, chromedp.CaptureScreenshot())
}
