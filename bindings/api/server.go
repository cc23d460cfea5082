package api

import (
	lua "github.com/yuin/gopher-lua"

	"brickyard/core"
)

func init() {
	global("server.players", "", "Character[]", "Everyone who is playing, on any property, by name.", func(c *Call) lua.LValue {
		playing := c.Tx.Playing()
		characters := make([]character, len(playing))
		for i, p := range playing {
			characters[i] = character{p.ID, p.Name}
		}
		return characterClass.list(c, characters)
	})

	global("server.status", "", "{ started: integer, players: integer, properties: integer }",
		"When the server started, how many are playing, and on how many properties.", func(c *Call) lua.LValue {
			playing, occupied := c.Tx.Playing(), map[core.ZoneKey]bool{}
			c.runtime.VM.Charge(stepsPerHandle * len(playing))
			for _, p := range playing {
				occupied[p.Where] = true
			}
			status := c.L.CreateTable(0, 3)
			status.RawSetString("started", unixTime(c.Tx.Started()))
			status.RawSetString("players", number(len(playing)))
			status.RawSetString("properties", number(len(occupied)))
			return status
		})

	global("server.tell", "text: string", "", "Shows everyone on the server a line from the system.", func(c *Call) lua.LValue {
		c.runtime.VM.Charge(stepsPerQuery)
		c.Tx.TellEveryone(c.text(1))
		return nil
	})

	global("server.shut_down", "seconds: number", "", "Stops the server after a pause, as SIGTERM would. Of several nodes, it stops only the one that runs the script, whose players are disconnected.", func(c *Call) lua.LValue {
		c.runtime.VM.Charge(stepsPerQuery)
		c.Tx.StopServer(c.seconds(1, 0))
		return nil
	})

	global("server.scripts", "", "{ version: string, changes: string[], last_reload: string? }",
		"The version of the scripts that this action runs under, how its rules differ from the defaults, and what came of the last reload.",
		func(c *Call) lua.LValue {
			version, changes, lastReload := c.runtime.Host.Status()
			c.runtime.VM.Charge(stepsPerQuery)
			status := c.L.CreateTable(0, 3)
			status.RawSetString("version", lua.LString(version))
			status.RawSetString("changes", c.value(changes))
			status.RawSetString("last_reload", stringOrNil(lastReload))
			return status
		})

	global("server.reload", "", "string", "Reads the scripts folder now, and says what came of it. It acts at once, and is not undone if this action fails. This action finishes under the old version.",
		func(c *Call) (report lua.LValue) {
			c.runtime.VM.Charge(stepsPerQuery * 25)
			c.bulk(func() { report = lua.LString(c.runtime.Host.Reload()) })
			return report
		})
}
