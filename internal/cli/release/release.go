// Package release says which version of dodbench a program was built from.
package release

import (
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
)

// These are set by the linker in the programs of an archive: see [Info.LinkerFlags].
var version, commit string

const unknown = "devel"

// Dirty ends the version of a source with uncommitted changes.
const Dirty = "+dirty"

// Info identifies the source of a program.
type Info struct {
	// Version is a tag or a pseudo-version, which may end in [Dirty].
	// It is "devel" if the build recorded none, as with go run or -buildvcs=false.
	Version string
	Commit  string // may be empty
}

// Current describes the running program.
func Current() Info {
	if version != "" {
		return Info{version, commit}
	}
	build, _ := debug.ReadBuildInfo()
	return Of(build)
}

// Of describes a program by what the go command recorded in it, which may be nil.
func Of(build *debug.BuildInfo) Info {
	info := Info{Version: unknown}
	if build == nil {
		return info
	}
	if v := build.Main.Version; v != "" && v != "(devel)" {
		info.Version = v
	}
	for _, s := range build.Settings {
		if s.Key == "vcs.revision" {
			info.Commit = s.Value
		}
	}
	return info
}

// Modified reports whether the source had uncommitted changes.
func (i Info) Modified() bool { return strings.HasSuffix(i.Version, Dirty) }

// Exact reports whether two programs with this Info have the same source.
func (i Info) Exact() bool { return i.Version != unknown && !i.Modified() }

// LinkerFlags makes i the result of [Current] in a program that is linked with them.
func (i Info) LinkerFlags() string {
	here := reflect.TypeFor[Info]().PkgPath()
	return fmt.Sprintf("-X %s.version=%s -X %s.commit=%s", here, i.Version, here, i.Commit)
}

// String is what follows a command's name in the answer to --version.
func (i Info) String() string {
	details := fmt.Sprintf("%s %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if i.Commit != "" {
		details = fmt.Sprintf("commit %.12s, %s", i.Commit, details)
	}
	return fmt.Sprintf("version %s (%s)", i.Version, details)
}
