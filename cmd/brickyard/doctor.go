package main

import (
	"strings"

	"brickyard/internal/doctor"
)

// doctorCommand has all of serve's flags, so that one word turns a server's command line into its check.
type doctorCommand struct{ serveCommand }

func (doctorCommand) Help() string {
	return `Give it the flags and BRICKYARD_ variables of serve, as the server's user and in its folder. It changes nothing, ` +
		`and works while the server runs. The exit status is 1 if a check fails, and 0 if there are only warnings.`
}

// Validate leaves what serve would refuse to be a finding among the others.
func (*doctorCommand) Validate() error { return nil }

func (c *doctorCommand) Run(t *terminal) error {
	report := doctor.Installation{
		Listen: c.Listen, Public: c.Public, AuthPort: c.AuthPort, WorldPort: c.WorldPort, HTTPPort: c.HTTPPort, Downloads: c.Downloads,
		Client: c.Client, Scripts: scriptsFolder(c.Scripts), Reload: c.Reload,
		Data: c.Data, DatabaseURL: c.DB, IsBot: func(account string) bool { return strings.HasPrefix(account, botPrefix) },
		Network: doctor.ThisMachine{},
	}.Examine(t.ctx)
	if err := t.ctx.Err(); err != nil { // checks that were cut short have found nothing true
		return err
	}
	report.Print(t.out)
	if report.Count(doctor.Failure) > 0 {
		return errReported
	}
	return nil
}
