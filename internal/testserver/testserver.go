// Package testserver runs a whole server inside a test, on loopback, with its data in a temporary folder.
//
// This package is not offered to other programs.
package testserver

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/db"
	"brickyard/gateway/accounts"
	"brickyard/internal/server"
)

// Server is a running server that stops when its test ends.
type Server struct {
	Auth    string // the login port's address
	HTTP    string // the HTTP port's address
	Scripts string // an empty scripts folder that is watched
	Store   *db.Store

	t      testing.TB
	server *server.Server
	closed bool
}

// Start starts one with the built-in rules, and with any changes to its configuration.
func Start(t testing.TB, changes ...func(*server.Config)) *Server {
	t.Helper()
	store, err := db.Open(t.Context(), db.Config{Dir: t.TempDir(), Serve: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	s := &Server{t: t, Store: store, Scripts: t.TempDir()}
	log := slog.New(slog.DiscardHandler)
	scripts, err := server.LoadScripts(t.Context(), bindings.Folder{Path: s.Scripts}, server.ReloadAlways, bindings.Options{Log: log})
	if err != nil {
		t.Fatal(err)
	}
	config := server.Config{Store: s.Store, Scripts: scripts, Log: log, Listen: "127.0.0.1", PasswordCost: accounts.MinCost}
	for _, change := range changes {
		change(&config)
	}
	if s.server, err = server.Start(config); err != nil {
		t.Fatal(err)
	}
	s.Auth, s.HTTP = s.server.Auth.String(), s.server.HTTP.String()
	t.Cleanup(s.Close)
	return s
}

// AddAccount makes an account and gives its password.
func (s *Server) AddAccount(name string, gmLevel uint8) (password string) {
	s.t.Helper()
	password = accounts.RandomPassword()
	hash, err := accounts.HashPasswordAt(password, accounts.MinCost)
	if err == nil {
		_, err = s.Store.CreateAccount(s.t.Context(), core.Account{Name: name, PasswordHash: hash, GMLevel: gmLevel})
	}
	if err != nil {
		s.t.Fatal(err)
	}
	return password
}

// Running is the server itself.
func (s *Server) Running() *server.Server { return s.server }

// Reload makes what is in the scripts folder live before it returns.
func (s *Server) Reload() { s.server.Reload() }

// Close shuts the server down as a signal would.
func (s *Server) Close() {
	if s.closed {
		return
	}
	s.closed = true
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if err := s.server.Close(ctx); err != nil {
		s.t.Error(err)
	}
}
