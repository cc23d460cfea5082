package socket

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"brickyard/internal/frames"
	"brickyard/web/route"
)

// Sessions are the console's logins.
type Sessions interface {
	// SessionOf is nil for a request that has no cookie to go by.
	SessionOf(r *http.Request) Session
}

// Session says who is logged in now. Once nobody is, the caller's account is zero.
type Session = func(context.Context) (route.Caller, error)

// sessionOf wants an Origin, which has been checked by then: without one there is no telling whose page is using the cookie.
func (s *Server) sessionOf(r *http.Request) Session {
	if s.opts.Sessions == nil || r.Header.Get("Origin") == "" {
		return nil
	}
	return s.opts.Sessions.SessionOf(r)
}

func (c *connection) logInBySession(ctx context.Context, login frames.Login) frames.Frame {
	var caller route.Caller
	if c.session != nil {
		var err error
		if caller, err = c.session(ctx); err != nil {
			return c.refuseLogin(err)
		}
	}
	if caller.Account.ID == 0 {
		return fault(frames.WrongLogin, "", "Give an account name and a password, or open the socket from a page that is logged in to the console.")
	}
	login.Character = cmp.Or(login.Character, caller.Character.Name)
	answer := c.enterAs(ctx, caller.Account, login)
	if c.guest != nil {
		close(c.bySession)
	}
	return answer
}

// followSession ends a socket with the login that it used. It asks the store, since another process may end that.
func (c *connection) followSession() {
	select {
	case <-c.bySession:
	case <-c.alive.Done():
		return
	}
	ticker := time.NewTicker(c.server.limits.Session)
	defer ticker.Stop()
	for {
		select {
		case <-c.alive.Done():
			return
		case <-ticker.C:
			if caller, err := c.session(c.alive); err == nil && caller.Account.ID == 0 {
				c.end(frames.NotLoggedIn, "The login to the console has ended.")
				return
			}
		}
	}
}
