// Package scripts holds the game: the built-in Lua rules and their specs.
//
// This package is not offered to other programs.
package scripts

import "embed"

// BuiltIn is every built-in script. The rules.lua beside them is for trying things, and is left out.
//
//go:embed defaults.lua codes.lua */*.lua
var BuiltIn embed.FS
