package main

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"brickyard/bindings"
)

const consumeBricks = "return { bbb = { consume_bricks = true } }\n"

// asSaved gives a text as the editors and shells of Windows write it, too.
func asSaved(t *testing.T, text string) []string {
	t.Helper()
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	check(t, err)
	return []string{text, "\ufeff" + crlf, wide}
}

func TestCheckListsChangedRules(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "check").prints(0, "ok: scripts has no scripts")
	for _, text := range asSaved(t, consumeBricks) {
		write(t, "scripts/rules.lua", text)
		brickyard(t, "check").prints(0, "rule: bbb.consume_bricks", "ok: scripts loads")
	}
}

func TestCheckPointsOutAShadowOnlyIfItDiffers(t *testing.T) {
	inEmptyFolder(t)
	builtIn := string(bindings.BuiltIn()["chat/help.lua"])
	for _, text := range asSaved(t, builtIn) {
		write(t, "mine/chat/help.lua", text)
		equal(t, "notes on a copy", strings.Count(brickyard(t, "check mine").prints(0), "note:"), 0)
	}
	write(t, "mine/chat/help.lua", builtIn+"-- mine\n")
	brickyard(t, "check mine").prints(0, "note: chat/help.lua shadows")
}

func TestCheckNamesTheMistake(t *testing.T) {
	for _, c := range []struct{ file, text, cause string }{
		{"rules.lua", "return { bbb = { consume_brick = true } }", "the nearest is bbb.consume_bricks"},
		{"rules.lua", "return { bbb = { consume_bricks = 'yes' } }", "bbb.consume_bricks"},
		{"mods/a.lua", "\nif then", "mods/a.lua:2"},
		{"mods/a.lua", "on.BuildCreatd(function() end)", "BuildCreated"},
	} {
		inEmptyFolder(t)
		write(t, "scripts/"+c.file, c.text)
		brickyard(t, "check").complains(1, c.file, c.cause)
	}
	brickyard(t, "check missing").complains(1, "no scripts folder missing")
}

func TestCheckPointsOutWhatTheConsoleHides(t *testing.T) {
	inEmptyFolder(t)
	write(t, "scripts/rules.lua", "return { bbb = { consume_bricks = false } }")
	for _, text := range asSaved(t, consumeBricks) {
		write(t, "scripts/console_rules.lua", text)
		brickyard(t, "check").prints(0, "note: console_rules.lua sets bbb.consume_bricks to true, which hides the false", "rule: bbb.consume_bricks")
	}
}
