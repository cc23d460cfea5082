package main

import (
	"errors"
	"fmt"

	"brickyard/gateway"
)

// addressFlags say where a server listens, and where players find it.
type addressFlags struct {
	Listen    string `default:"127.0.0.1" placeholder:"HOST" help:"The local address to listen on; 0.0.0.0 for all (default ${default})."`
	Public    string `placeholder:"HOST" help:"The address that players reach this machine by (default: that of --listen)."`
	AuthPort  uint16 `default:"1001" help:"The UDP port for logins; 0 picks a free one."`
	WorldPort uint16 `default:"2005" help:"The UDP port for play; 0 picks a free one."`
	HTTPPort  uint16 `default:"8080" name:"http-port" help:"The TCP port for HTTP; 0 picks a free one."`
}

func (f addressFlags) checkPublic() error {
	if f.Public == "0.0.0.0" {
		return errors.New("--public: players cannot be sent to 0.0.0.0; give that to --listen, and this machine's address or name to --public")
	}
	if err := gateway.CheckPublicHost(f.Public); err != nil {
		return fmt.Errorf("--public: %w", err)
	}
	return nil
}
