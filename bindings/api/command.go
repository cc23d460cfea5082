package api

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"brickyard/core"
	"brickyard/internal/suggest"
	"brickyard/net/wire"
)

// maxCommandLine is the most bytes that a command's arguments can have.
const maxCommandLine = 4096

type command struct {
	*Callback
	name, help string
	level      uint8
	arguments  []argument // nil if they are not declared
}

type argument struct {
	name     string
	kind     string
	optional bool
}

// argumentKinds converts a word, or gives nil if it is not one of that kind.
var argumentKinds = map[string]struct {
	wanted  string
	convert func(c *Call, word string) lua.LValue
}{
	"word": {"a word", func(_ *Call, word string) lua.LValue { return lua.LString(word) }},
	"text": {"some text", func(_ *Call, word string) lua.LValue { return lua.LString(word) }},
	"integer": {"a whole number", func(_ *Call, word string) lua.LValue {
		if n, err := strconv.ParseInt(word, 10, 64); err == nil && isWhole(lua.LNumber(n)) {
			return lua.LNumber(n)
		}
		return lua.LNil
	}},
	"number": {"a number", func(_ *Call, word string) lua.LValue {
		if n, err := strconv.ParseFloat(word, 64); err == nil && !math.IsNaN(n) && !math.IsInf(n, 0) {
			return lua.LNumber(n)
		}
		return lua.LNil
	}},
	"id": {"an id", func(_ *Call, word string) lua.LValue {
		if id, err := strconv.ParseInt(word, 10, 64); err == nil {
			return IDValue(wire.ObjectID(id))
		}
		return lua.LNil
	}},
	"boolean": {"on or off", func(_ *Call, word string) lua.LValue {
		switch strings.ToLower(word) {
		case "on", "yes", "true", "1":
			return lua.LTrue
		case "off", "no", "false", "0":
			return lua.LFalse
		}
		return lua.LNil
	}},
	"player": {"somebody who is here", func(c *Call, word string) lua.LValue {
		for _, p := range c.Tx.Zone().Players() {
			if strings.EqualFold(p.Name, word) {
				return playerClass.wrap(c, p)
			}
		}
		return lua.LNil
	}},
	"character": {"the name of a character", (*Call).findCharacter},
}

// CommandFields describes a command's options, for the reference.
var CommandFields = []Field{
	{Name: "help", Type: "string?", Doc: "Its line in `/help`."},
	{Name: "gm", Type: "(integer|boolean)?", Doc: "The GM level that it needs. `true` is 1."},
	{Name: "aliases", Type: "string[]?", Doc: "Other names for it."},
	{Name: "args", Type: "string[]?", Doc: "Its arguments, as `\"name:kind\"`, with `?` after one that can be left out. The kinds are `word` (the default), " +
		"`text` (the rest of the line), `integer`, `number`, `boolean`, `id`, `player` (who is here) and `character` (anywhere). " +
		"Each reaches the function under its name and its position; reading any other name is an error. With no `args`, it gets whatever words were typed."},
}

var commandClass = newClass[*command]("Command", "A chat command, as `/help` shows it.").isTimeless()

func init() {
	commandClass.field("name", "string", "Without the slash.", func(_ *Call, m *command) lua.LValue { return lua.LString(m.name) })
	commandClass.field("usage", "string", "Such as `/give LOT [COUNT]`.", func(_ *Call, m *command) lua.LValue { return lua.LString(m.usage()) })
	commandClass.field("help", "string", "What it does.", func(_ *Call, m *command) lua.LValue { return lua.LString(m.help) })

	global("command", "name: string; options: CommandOptions; fn: fun(player: Player, args: table)", "",
		"Defines a chat command. A player who types it wrongly is told how it goes, and `fn` does not run. A mod's replaces a built-in one.",
		defineCommand).timeless = true

	playerClass.field("commands", "Command[]", "The chat commands that they may use, by name.", func(c *Call, p *core.Player) lua.LValue {
		var usable []*command
		for _, name := range slices.Sorted(maps.Keys(c.registry().commands)) {
			if m := c.registry().commands[name]; m.name == name && p.GMLevel >= m.level {
				usable = append(usable, m)
			}
		}
		return commandClass.list(c, usable)
	})
	playerClass.method("run_command", "name: string; arguments?: string", "boolean",
		"Runs a chat command as if they had typed it. Gives false if there is none of that name.",
		func(c *Call, p *core.Player) lua.LValue {
			m := c.registry().commands[strings.ToLower(c.text(1))]
			if m == nil {
				return lua.LFalse
			}
			if p.GMLevel < m.level {
				c.fail(&core.Refusal{Text: fmt.Sprintf("/%s needs GM level %d.", m.name, m.level)})
			}
			c.fail(c.runtime.Host.Call(m.Callback, playerClass.wrap(c, p), m.parse(c, readOr(c, 2, ""))))
			return lua.LTrue
		})
}

func (c *Call) registry() *Registry {
	if c.runtime.Registry == nil {
		c.failf("commands belong to the server's scripts; in a spec, use the player's types()")
	}
	return c.runtime.Registry
}

func defineCommand(c *Call) lua.LValue {
	m := &command{name: strings.ToLower(strings.TrimPrefix(c.text(1), "/"))}
	var aliases, arguments []string
	var level lua.LValue = lua.LFalse
	function := 2
	if c.has(3) {
		function = 3
	}
	if c.has(3) && c.has(2) {
		c.options(2, map[string]any{"help": &m.help, "gm": &level, "aliases": &aliases, "args": &arguments})
	}
	m.Callback = must(c.runtime.newCallback(c.L, c.callback(function)))
	m.level = must(gmLevel(level))
	if arguments != nil {
		m.arguments = must(parseArguments(arguments))
	}

	for _, name := range append([]string{m.name}, aliases...) {
		name = strings.ToLower(name)
		if name == "" || strings.ContainsFunc(name, unicode.IsSpace) {
			c.failf("command: a name is one word, not %q", name)
		}
		if earlier := c.registry().commands[name]; earlier != nil {
			c.fail(m.replaces(earlier.Callback, "/"+name))
			if earlier.name == name { // or the old one would live on under its aliases
				maps.DeleteFunc(c.registry().commands, func(_ string, other *command) bool { return other == earlier })
			}
		}
		c.registry().commands[name] = m
	}
	return nil
}

func gmLevel(value lua.LValue) (uint8, error) {
	switch n, isNumber := value.(lua.LNumber); {
	case value == lua.LFalse:
		return 0, nil
	case value == lua.LTrue:
		return 1, nil
	case isNumber && isWhole(n) && n >= 0 && n <= core.OperatorLevel:
		return uint8(n), nil
	}
	return 0, mismatch("command: options.gm", "true or a level from 0 to 9", value)
}

func parseArguments(declared []string) ([]argument, error) {
	arguments := make([]argument, len(declared))
	for i, text := range declared {
		a := &arguments[i]
		text, a.optional = strings.CutSuffix(text, "?")
		if a.name, a.kind, _ = strings.Cut(text, ":"); a.kind == "" {
			a.kind = "word"
		}
		if _, ok := argumentKinds[a.kind]; !ok {
			return nil, fmt.Errorf("command: there is no kind of argument %q%s", a.kind, suggest.Hint(a.kind, slices.Collect(maps.Keys(argumentKinds))))
		}
		if i > 0 && (arguments[i-1].kind == "text" || (arguments[i-1].optional && !a.optional)) {
			return nil, fmt.Errorf("command: %q cannot follow %q; optional arguments come last, and text last of all", declared[i], declared[i-1])
		}
	}
	return arguments, nil
}

func (m *command) usage() string {
	usage := "/" + m.name
	for _, a := range m.arguments {
		if a.optional {
			usage += " [" + strings.ToUpper(a.name) + "]"
		} else {
			usage += " " + strings.ToUpper(a.name)
		}
	}
	return usage
}

// parse makes the table of arguments, or refuses with how the command goes.
func (m *command) parse(c *Call, line string) *lua.LTable {
	refuse := func(problem string) { c.fail(&core.Refusal{Text: fmt.Sprintf("%s Usage: %s", problem, m.usage())}) }
	if len(line) > maxCommandLine {
		refuse("That is too long.")
	}
	args := c.L.CreateTable(len(m.arguments), len(m.arguments))
	if m.arguments == nil {
		for i, word := range strings.Fields(line) {
			args.RawSetInt(i+1, lua.LString(word))
		}
		return args
	}
	line = strings.TrimSpace(line)
	for i, a := range m.arguments {
		word := line
		if end := strings.IndexFunc(line, unicode.IsSpace); end >= 0 && a.kind != "text" {
			word = line[:end]
		}
		line = strings.TrimSpace(line[len(word):])
		if word == "" && a.optional {
			break
		} else if word == "" {
			refuse(strings.ToUpper(a.name) + " is missing.")
		}
		value := argumentKinds[a.kind].convert(c, word)
		if value == lua.LNil {
			refuse(fmt.Sprintf("%s must be %s.", strings.ToUpper(a.name), argumentKinds[a.kind].wanted))
		}
		args.RawSetInt(i+1, value)
		args.RawSetString(a.name, value)
	}
	if line != "" {
		refuse("That is more than it takes.")
	}
	return c.runtime.strict(args, m, "args of /"+m.name, m.argumentNames)
}

func (m *command) argumentNames() []string {
	names := make([]string, len(m.arguments))
	for i, a := range m.arguments {
		names[i] = a.name
	}
	return names
}
