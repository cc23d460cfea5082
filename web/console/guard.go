package console

import (
	"fmt"
	"net/http"
	"runtime/debug"
	"time"

	"brickyard/web/route"
	"brickyard/web/site"
)

// contentPolicy lets a page load only this server's files, and never turn text into markup or script.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// staleAfter is how long a request may wait before its caller is looked up again.
const staleAfter = 100 * time.Millisecond

func setPolicy(header http.Header) {
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	// Another port of this host is sent the cookie, so its pages could otherwise show a private picture.
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
}

// checkOrigins looks at where a request comes from, whom it is for, and which page has sent it.
func (c *Console) checkOrigins(r *http.Request) error {
	reads := r.Method == http.MethodGet || r.Method == http.MethodHead
	switch {
	case !c.isWithinReach(r):
		return route.Errorf(route.Forbidden, "The console answers only the server's own machine, the reverse proxy of --proxy-from, "+
			"and the networks of --console-from. This request came from %v.", site.Peer(r))
	case !c.opts.Site.AllowsHost(r):
		return route.Errorf(route.Forbidden, "The server does not know itself by that name. Use its address, or name the site with --web-origin.")
	case !reads && !c.opts.Site.AllowsOrigin(r):
		return route.Errorf(route.Forbidden, "Pages of that origin may change nothing here. The server's --web-origin names those that may.")
	}
	return nil
}

func (c *Console) isWithinReach(r *http.Request) bool {
	return site.IsLocal(r) || site.IsFrom(r, c.opts.Site.Proxies) || site.IsFrom(r, c.opts.From)
}

// guarded serves a route to those who may call it, and tells the others why not.
func (c *Console) guarded(to route.Route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller := route.Caller{From: c.opts.Site.AddressOf(r)}
		err := c.call(to, w, r, &caller)
		if err == nil {
			return
		}
		told := route.Explain(err)
		if told.Code == route.Failed && r.Context().Err() == nil {
			c.opts.Log.Error("a request to the console failed", "route", r.Pattern, "account", caller.Account.Name, "error", err)
		}
		told.Write(w, r)
	})
}

func (c *Console) call(to route.Route, w http.ResponseWriter, r *http.Request, caller *route.Caller) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := c.recognize(r, to.Access, caller); err != nil {
		return err
	}
	recognized := time.Now()
	leave, err := c.pace.enter(r.Context(), *caller)
	if err != nil {
		return err
	}
	defer leave()
	if r, err = to.Receive(w, r); err != nil { // at the sender's pace, so before a place is taken that others wait for
		return err
	}
	giveBack, err := c.pace.share(r.Context(), *caller)
	if err != nil {
		return err
	}
	defer giveBack()
	if time.Since(recognized) > staleAfter { // or else a ban would not stop what is queued
		if err := c.authenticate(r, to.Access, caller); err != nil {
			return err
		}
	}
	return to.Serve(w, r, *caller)
}

// recognize counts against the address, since it reads the store for anybody.
func (c *Console) recognize(r *http.Request, needed route.Access, caller *route.Caller) error {
	leave, err := c.pace.addresses.enter(r.Context(), caller.From)
	if err != nil {
		return err
	}
	defer leave()
	return c.authenticate(r, needed, caller)
}

func (c *Console) authenticate(r *http.Request, needed route.Access, caller *route.Caller) error {
	*caller = route.Caller{From: caller.From}
	if err := c.identify(r.Context(), tokenOf(r), caller); err != nil {
		return err
	}
	return c.authorize(r, needed, *caller)
}

func (c *Console) authorize(r *http.Request, needed route.Access, caller route.Caller) error {
	if needed == route.Anyone {
		return nil
	}
	if caller.Account.ID != 0 {
		if needed == route.Operator && !caller.IsOperator() {
			return route.Errorf(route.Forbidden, "Only an operator may do that.")
		}
		return nil
	}
	if token := bearerOf(r); needed == route.Viewer && token != "" {
		if valid, err := c.isSetupToken(r.Context(), token); valid || err != nil {
			return err
		}
	}
	return errNotLoggedIn
}

var errNotLoggedIn = route.Errorf(route.NotLoggedIn, "Log in first.")
