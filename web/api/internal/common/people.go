// Package common is what the slices of the JSON API share, so that they page, wait and name things alike.
//
// This package is not offered to other programs.
package common

import (
	"brickyard/core"
	"brickyard/net/wire"
	"brickyard/web/route"
)

// Person is a character.
type Person struct {
	ID   route.ID `json:"id"`
	Name string   `json:"name"`
}

// PersonIfAny is nil for the id 0.
func PersonIfAny(id wire.ObjectID, name string) *Person {
	if id == 0 {
		return nil
	}
	return &Person{ID: route.ID(id), Name: name}
}

// Author is who gives an order about a character: that character if it is the caller's own, or else the session's.
func Author(caller route.Caller, about wire.ObjectID, name string) (core.Author, error) {
	by := core.Author{Character: caller.Character.ID, Name: caller.Character.Name, GMLevel: caller.Account.GMLevel}
	if caller.Owns(about) {
		by.Character, by.Name = about, name
	}
	return by, caller.RequireCharacter()
}
