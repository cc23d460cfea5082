package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// releaseVersion is set by tools/release, through the linker.
var releaseVersion string

type versionCommand struct{}

func version() string {
	var moduleVersion string
	if build, ok := debug.ReadBuildInfo(); ok {
		moduleVersion = build.Main.Version
	}
	return cmp.Or(releaseVersion, moduleVersion, "(devel)")
}

func (versionCommand) Run(t *terminal) error {
	_, err := fmt.Fprintf(t.out, "brickyard %s %s %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
