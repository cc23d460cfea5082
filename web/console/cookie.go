package console

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"brickyard/core"
	"brickyard/gateway"
	"brickyard/web/route"
)

const (
	cookiePrefix = "brickyard_session"
	// sessionLife is how long a login lasts.
	sessionLife = 14 * 24 * time.Hour
)

// cookieName has the port in it, because a browser keeps one set of cookies for all the ports of a host.
func cookieName(r *http.Request) string {
	_, port, _ := net.SplitHostPort(r.Host)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return cookiePrefix
	}
	return cookiePrefix + "_" + port
}

func tokenOf(r *http.Request) string {
	cookie, err := r.Cookie(cookieName(r))
	if err != nil {
		return ""
	}
	return cookie.Value
}

func bearerOf(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return token
}

// hashOf is what the store knows a session by, so that reading the database logs nobody in.
func hashOf(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// setCookie gives the caller a token, or with none takes it away.
func (c *Console) setCookie(ctx context.Context, token string) {
	r, header := route.Exchange(ctx)
	cookie := http.Cookie{
		Name: cookieName(r), Value: token, Path: "/", MaxAge: int(sessionLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: c.opts.Site.IsHTTPS(r),
	}
	if token == "" {
		cookie.MaxAge = -1
	}
	header.Add("Set-Cookie", cookie.String())
}

// SessionOf lets a socket ask, for as long as it is open, who is logged in under the cookie that it was opened with.
// It is nil if there is none, or the console itself would not have answered.
func (c *Console) SessionOf(r *http.Request) func(context.Context) (route.Caller, error) {
	token := tokenOf(r)
	if token == "" || c.checkOrigins(r) != nil {
		return nil
	}
	return func(ctx context.Context) (caller route.Caller, err error) {
		err = c.identify(ctx, token, &caller)
		return caller, err
	}
}

// identify fills in whose session a token is, if anybody's. It asks the store each time, so that a change counts at once.
func (c *Console) identify(ctx context.Context, token string, caller *route.Caller) error {
	if token == "" {
		return nil
	}
	session, err := c.opts.Store.FindSession(ctx, hashOf(token), time.Now())
	if errors.Is(err, core.ErrNotFound) {
		return nil
	}
	caller.Account, caller.Characters, caller.Character = session.Account, session.Characters, gateway.LastPlayed(session.Characters)
	for _, character := range session.Characters {
		if character.ID == session.Chosen {
			caller.Character = character
		}
	}
	return err
}
