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
	Data    string // the store's folder
	Store   *db.Store

	t      testing.TB
	server *server.Server
	config server.Config
	closed bool
}

// Start starts one with the built-in rules, and with any changes to its configuration.
func Start(t testing.TB, changes ...func(*server.Config)) *Server {
	t.Helper()
	data := t.TempDir()
	store, err := db.Open(t.Context(), db.Config{Dir: data, Serve: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	s := &Server{t: t, Store: store, Data: data, Scripts: t.TempDir()}
	s.config = server.Config{Store: s.Store, Log: slog.New(slog.DiscardHandler), Listen: "127.0.0.1", PasswordCost: accounts.MinCost}
	s.loadScripts()
	for _, change := range changes {
		change(&s.config)
	}
	s.start()
	t.Cleanup(s.Close)
	return s
}

// Restart closes the server, unless that has been done, and starts another on the same ports, data and scripts folder.
func (s *Server) Restart() {
	s.t.Helper()
	s.Close()
	s.config.AuthPort, s.config.WorldPort, s.config.HTTPPort = s.server.Auth.Port(), s.server.World.Port(), s.server.HTTP.Port()
	s.loadScripts()
	s.start()
}

func (s *Server) loadScripts() {
	s.t.Helper()
	scripts, err := server.LoadScripts(s.t.Context(), bindings.Folder{Path: s.Scripts}, server.ReloadAlways, bindings.Options{Log: s.config.Log})
	if err != nil {
		s.t.Fatal(err)
	}
	s.config.Scripts = scripts
}

func (s *Server) start() {
	s.t.Helper()
	started, err := server.Start(s.config)
	if err != nil {
		s.t.Fatal(err)
	}
	s.server, s.closed = started, false
	s.Auth, s.HTTP = started.Auth.String(), started.HTTP.String()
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
