package main

import (
	"cmp"
	"slices"
	"strings"

	"brickyard/bindings/api"
	"brickyard/core"
	"brickyard/net/wire"
)

// page is a Markdown file.
type page struct{ text }

func newPage(title, introduction string) *page {
	p := &page{}
	p.linef("<!-- %s -->\n# %s\n\n%s", notice, title, introduction)
	return p
}

func (p *page) section(heading, introduction string) {
	p.linef("\n%s", heading)
	if introduction != "" {
		p.linef("\n%s", introduction)
	}
}

func (p *page) table(columns ...string) {
	p.linef("")
	p.row(columns...)
	p.linef("%s|", strings.Repeat("|---", len(columns)))
}

func (p *page) row(cells ...string) {
	for _, cell := range cells {
		p.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	p.linef("|")
}

func code(source string) string {
	if source == "" {
		return ""
	}
	return "`" + source + "`"
}

func link(name, file string) string {
	return "[" + code(name) + "](" + file + "#" + strings.ToLower(name) + ")"
}

func (p *page) fields(fields []api.Field) {
	if len(fields) > 0 {
		p.table("Field", "Type", "Is")
	}
	for _, field := range fields {
		p.row(code(field.Name), code(field.Type), field.Doc)
	}
}

func (p *page) functions(prefix string, functions []*api.Function) {
	if len(functions) > 0 {
		p.table("Call", "Gives", "Does")
	}
	for _, f := range functions {
		var declared []string
		for _, parameter := range parameters(f) {
			declared = append(declared, parameter.Name+": "+parameter.Type)
		}
		p.row(code(prefix+f.Name+"("+strings.Join(declared, ", ")+")"), code(strings.Join(results(f), ", ")), f.Doc)
	}
}

func (p *page) aliases(aliases []alias) {
	p.table("Type", "Stands for", "Is")
	for _, alias := range aliases {
		p.row(code(alias.name), code(alias.kind), alias.doc)
	}
}

func apiPage(aliases []alias, sim annotated) string {
	p := newPage("Lua API", "Everything that a script or a spec can call. [Scripting](scripting.md) explains hooks, transactions and state, and\n"+
		"[Messages](messages.md) lists what `on`, `before`, `after` and `wire` take. A `?` marks what can be nil or left out.\n\n"+
		"[Globals](#globals) · [Events](#events) · [Answers](#answers) · [Handles](#handles) · [Values](#values) · [Specs](#specs) · [In an editor](#in-an-editor)")
	p.section("## Globals", "Besides these there are `on`, `before`, `after`, `wire` and [`world`](#world). `T` is the type of the table given.")
	p.functions("", slices.SortedFunc(slices.Values(api.Globals), func(a, b *api.Function) int { return cmp.Compare(a.Name, b.Name) }))
	p.events()
	p.answers()

	classes := slices.SortedFunc(slices.Values(api.Classes), func(a, b *api.Class) int { return cmp.Compare(a.Name, b.Name) })
	var links []string
	for _, class := range classes {
		links = append(links, link(class.Name, ""))
	}
	p.section("## Handles", "A handle's fields are read-only, and its methods change things.\n\n"+strings.Join(links, ", "))
	for _, class := range classes {
		p.section("### "+class.Name, class.Doc)
		p.fields(fieldsOf(class))
		p.functions(":", class.Methods)
	}

	p.section("## Values", "A `Message` is what `wire` makes or a hook gets. A `LongId` is an id of 10^14 or more.")
	p.aliases(aliases)
	for _, table := range plainTables {
		p.section("### "+table.name, table.doc)
		p.fields(table.fields)
	}
	p.specs(sim)
	p.section("## In an editor", editorHelp)
	return p.String()
}

const editorHelp = "`brickyard init` writes these types and a copy of the built-in scripts to `.brickyard/`, and a `.luarc.json` that names them.\n" +
	"Open the scripts folder itself in an editor that has the [Lua language server](https://luals.github.io), or run\n" +
	"`lua-language-server --check scripts`. After an upgrade, run `init` again: it replaces `.brickyard/` and none of your files.\n\n" +
	"A misspelt key in `wire.Name { ... }`, in options or in `rules.lua` is reported as \"Cannot assign ... to `no_such_field`\".\n" +
	"The editor takes an unknown name after `on.` for a post, and an unknown section in `rules.lua` for a mod's: `brickyard check` finds those.\n\n" +
	"What `declare_rules` gives is typed by its defaults. To read a mod's section through `require \"rules\"`, tell the editor of it:\n\n" +
	"```lua\n---@class Rules\n---@field rent { price: integer }\n```"

func (p *page) events() {
	p.section("## Events", "`on.Name(function(player, event) ... end)` adds a listener, which runs inside the action that raised the event.")
	p.table("Event", "Fields of `event`", "When")
	for _, event := range api.Events {
		var fields []string
		for _, field := range event.Fields {
			fields = append(fields, code(field.Name+": "+field.Type))
		}
		p.row(code(string(event.Name)), strings.Join(fields, ", "), event.Doc)
	}
}

func (p *page) answers() {
	p.section("## Answers", "A client waits for the answer to each of these requests. If the action is refused or fails, Go sends that answer as a failure.")
	p.table("Request", "Answer")
	for _, request := range wire.Types() {
		if answer := core.AnswerTo(request); answer != nil {
			p.row(link(request.Name, "messages.md"), link(answer.Name, "messages.md"))
		}
	}
}

func (p *page) specs(sim annotated) {
	p.section("## Specs", "A [spec](specs.md) has `sim`, `wire`, `id`, `json`, `catalog` and [busted's globals](busted.md).")
	p.aliases(sim.aliases)
	for _, class := range sim.classes {
		p.section("### "+class.Name, class.Doc)
		p.fields(fieldsOf(class))
		if class.Name == "sim" {
			p.functions("sim.", class.Methods)
		} else {
			p.functions(":", class.Methods)
		}
	}
}

func messagesPage(s schema) string {
	p := newPage("Messages", "`wire.Name { ... }` makes any of these. A field that is left out has the default shown, or else is 0, false, empty or,\n"+
		"where its type ends in `?`, nil. Bytes are strings. A game message also has `subject`, the `Id` of the object that it is about.\n"+
		"The [Lua API](api.md#values) has the other types.")
	groups := []struct {
		heading, introduction string
		has                   func(record) bool
	}{
		{"Messages that scripts handle", "Each reaches `before.Name`, `on.Name` and `after.Name`.", record.isHandled},
		{"Messages to the client", "`player:send` and `zone:broadcast` send these.",
			func(r record) bool { return !r.isHandled() && r.kind.From&wire.FromServer != 0 }},
		{"Messages that Go handles", "These come from the client and never reach a hook.",
			func(r record) bool { return !r.isHandled() && r.kind.From == wire.FromClient }},
	}
	for _, group := range groups {
		members := slices.DeleteFunc(slices.Clone(s.messages), func(r record) bool { return !group.has(r) })
		var links []string
		for _, message := range members {
			links = append(links, link(message.name, ""))
		}
		p.section("## "+group.heading, group.introduction+"\n\n"+strings.Join(links, ", "))
		for _, message := range members {
			p.record(message)
		}
	}
	p.section("## Records inside messages", "Write one as a plain table.")
	for _, inner := range s.inner {
		p.record(inner)
	}
	return p.String()
}

var directions = map[wire.Sender]string{
	wire.FromClient:                   "from the client",
	wire.FromServer:                   "to the client",
	wire.FromClient | wire.FromServer: "in both directions",
}

func (p *page) record(r record) {
	p.section("### "+r.name, r.doc)
	fields := r.fields
	if r.kind != nil {
		owed := ""
		if answer := core.AnswerTo(r.kind); answer != nil {
			owed = "Its answer is " + link(answer.Name, "") + "."
		}
		p.linef("\nA %s %s. %s", r.kind.Kind, directions[r.kind.From], owed)
		if r.kind.Kind == wire.KindGameMessage {
			fields = fields[1:] // the subject
		}
	}
	if len(fields) > 0 {
		p.table("Field", "Type", "Default", "Notes")
	}
	for _, field := range fields {
		kind := code(luaType(field.goType, false))
		if inner := recordIn(field.goType); inner != nil {
			kind = "[" + kind + "](#" + strings.ToLower(inner.Name()) + ")"
		}
		p.row(code(field.name), kind, code(field.initial), field.doc)
	}
	if build, ok := r.build(); ok {
		p.row(code(build.Name), "["+code(build.Type)+"](api.md#build)", "", build.Doc)
	}
}
