// Package doctor checks an installation without changing it, and says how to mend what it finds.
//
// This package is not offered to other programs.
package doctor

import (
	"context"

	"brickyard/bindings"
	"brickyard/internal/server"
	"brickyard/web/ugc"
)

// Installation is what a server is, or would be, started with.
type Installation struct {
	Listen, Public                string
	AuthPort, WorldPort, HTTPPort uint16
	Downloads                     bool

	Client  string // the game's files, if any
	Scripts bindings.Folder
	Reload  server.ReloadMode

	Data, DatabaseURL string
	// IsBot tells the accounts that no player can use.
	IsBot func(account string) bool

	Network Network
}

// Examine runs every check, whatever the earlier ones found.
func (in Installation) Examine(ctx context.Context) *Report {
	report := &Report{}
	local := in.checkListen(ctx, topic{report, "address"})
	host := in.checkPublic(ctx, topic{report, "address"}, local)
	if local.IsValid() {
		in.checkPorts(ctx, topic{report, "ports"}, local)
	}
	in.checkDownloads(topic{report, "downloads"}, host)
	items := in.checkClient(topic{report, "client"})
	in.checkScripts(ctx, topic{report, "scripts"}, items)
	in.checkDatabase(ctx, topic{report, "database"})

	if host != "" && in.HTTPPort != 0 {
		report.BootLines = append([]string{"AUTHSERVERIP=0:" + host + ","}, ugc.BootLines(host, in.HTTPPort)...)
	}
	return report
}
