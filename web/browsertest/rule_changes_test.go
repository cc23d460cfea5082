package browsertest

import (
	"testing"

	"brickyard/bindings"
)

func TestAChangeOfRuleIsListedAndSavesWhatWasTypedByHand(t *testing.T) {
	r := openScripts(t, "/scripts")
	r.save(bindings.ConsoleRulesFile, "-- Ask Bob first.\n\nreturn { bbb = { max_bricks = 9000 } }")
	r.Wait(`[data-rule="bbb.max_bricks"] .badge`, "console_rules.lua")
	r.Click(`[data-rule="bbb.consume_bricks"] [role=switch]`)
	r.Wait(`dialog`, "console_rules.lua.1.bak")
	r.Screenshot("scripts-saved-file")
	r.Click(`dialog button`, "Done")
	r.WaitGone(`dialog[open]`)
	r.Click(`a[href="#/scripts/changes"]`)
	r.Wait(`.rule-changes tbody tr`, "bbb.consume_bricks", "true", "Opal")
	r.Screenshot("scripts-changes")
}
