package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickyard/internal/testenv"
)

func generated(t *testing.T) map[string]string {
	t.Helper()
	files, err := generate(testenv.Root())
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for name, want := range generated(t) {
		if got, _ := os.ReadFile(filepath.Join(testenv.Root(), name)); string(got) != want {
			t.Errorf("%s is stale or missing; run: %s", name, regenerate)
		}
	}
}

func TestEachSourceReachesItsFile(t *testing.T) {
	files := generated(t)
	for name, wanted := range map[string][]string{
		"docs/api.md": {
			"| `:pay(coins: integer, reason: string)` |  | Takes coins",
			"| `ModelRemoved` | `model: Model`, `item: Item` |",
			"| [`BBBSaveRequest`](messages.md#bbbsaverequest) | [`BlueprintSaveResponse`](messages.md#blueprintsaveresponse) |",
			"| `sim.world(options?: SimWorldOptions)` | `SimWorld` | Starts a server",
			"| `mods?` | `table<string, string\\|false>` | Further mods",
			`"plaque"\|"border"`,
		},
		"docs/messages.md": {
			"repeats its `localID`",
			"| `enterFlag` | `boolean` | `true` | false when leaving |",
			"| `worldRot` | `Quat` | `{ w = 1, x = 0, y = 0, z = 0 }` |",
			"### BlueprintModel\n",
		},
		"bindings/reference/types/rules.lua": {
			"---@field max_models number # The most in one save.\n",
			"---@field items? table<number, number|false>",
		},
	} {
		for _, part := range wanted {
			if !strings.Contains(files[name], part) {
				t.Errorf("%s lacks %q", name, part)
			}
		}
	}
}
