package cli

import (
	"os"
	"path/filepath"
)

// ExpandPatterns replaces an argument such as runs/* by its matches, which Windows
// shells leave to the program. One that names a file, or matches none, stays.
func ExpandPatterns(args []string) []string {
	var paths []string
	for _, arg := range args {
		matches, _ := filepath.Glob(arg)
		if _, err := os.Stat(arg); err == nil || len(matches) == 0 {
			matches = []string{arg}
		}
		paths = append(paths, matches...)
	}
	return paths
}
