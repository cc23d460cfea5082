package browsertest

import (
	"testing"

	"brickyard/internal/browser"
	"brickyard/internal/testserver"
)

func TestMain(m *testing.M) { browser.Main(m) }

// visit opens a tab, logs in as somebody through the form, and shows a page such as "/properties".
func visit(t testing.TB, who *testserver.Console, page string) *browser.Tab {
	t.Helper()
	tab := browser.Open(t, who.URL)
	tab.LogIn(who.Name, who.Password, page)
	return tab
}
