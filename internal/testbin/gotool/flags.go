package gotool

import (
	"context"
	"regexp"
	"strings"
)

var oneFlag = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

// SplitFlags returns the flags in a value of GOFLAGS, with any quotes around them.
func SplitFlags(goflags string) []string { return oneFlag.FindAllString(goflags, -1) }

// linkFlag leaves out the package pattern that may come before the flags.
var linkFlag = regexp.MustCompile(`^--?ldflags=(?:[^-=][^=]*=)?(.*)`)

// LinkFlags returns those that GOFLAGS gives the linker. An -ldflags on the command
// line replaces them, so it must repeat them.
func (w Workspace) LinkFlags(ctx context.Context) (flags string, err error) {
	goflags, err := w.Getenv(ctx, "GOFLAGS")
	for _, flag := range SplitFlags(goflags) {
		if quoted := strings.ContainsAny(flag[:1], `'"`) && len(flag) > 1; quoted {
			flag = flag[1 : len(flag)-1]
		}
		if match := linkFlag.FindStringSubmatch(flag); match != nil {
			flags = match[1]
		}
	}
	return flags, err
}
