// Package lxfml reads brick builds and splits them into models.
//
// It reads LXFML 5 as the client and LEGO Digital Designer write it, version 9, and the older Scene
// layout, and always writes LXFML 5 in the client's style. Output is printed afresh from checked
// numbers: no name, comment or other free text of the input reaches another player's client.
//
// This package is not offered to other programs.
package lxfml

import (
	"errors"
	"fmt"
)

// The hard limits on one build.
const (
	MaxBytes  = 64 << 20 // of XML, in the build and in each model
	MaxBricks = 200_000
	MaxDepth  = 128 // of elements inside elements
)

// These keep memory and output in proportion when a build is mostly something other than bricks.
const (
	maxAttributes = 32            // on one element
	maxRecords    = 5 * MaxBricks // parts, bones, rigids, joints, groups and their systems together
	maxReferences = 20 * MaxBricks
	maxOutput     = 4 * MaxBytes // all models together
)

// Every error of this package wraps one of these.
var (
	ErrTooLarge = errors.New("build too large")
	ErrDamaged  = errors.New("damaged build")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

func tooLarge(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrTooLarge, fmt.Sprintf(format, args...))
}

var errTooManyBytes = tooLarge("more than %d MiB of XML", MaxBytes>>20)
