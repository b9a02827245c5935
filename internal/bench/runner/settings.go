package runner

import (
	"debug/buildinfo"
	"os"
	"slices"
)

// speedVariables change how fast the same binary runs.
var speedVariables = []string{"GOMAXPROCS", "GOGC", "GOMEMLIMIT", "GODEBUG"}

// speedFlags change the code that the same source compiles to. They can come
// from GOFLAGS or from go env, so the binary is asked.
var speedFlags = []string{"-gcflags", "-asmflags", "-tags", "-race", "-msan", "-asan", "-cover", "-pgo", "GOEXPERIMENT", "GOAMD64", "GOARM64"}

// speedSettings returns those of both that are not at their defaults.
func speedSettings(binary string) (map[string]string, error) {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	settings := map[string]string{}
	for _, s := range info.Settings {
		if slices.Contains(speedFlags, s.Key) && !slices.Contains([]string{"", "v1", "v8.0"}, s.Value) {
			settings[s.Key] = s.Value
		}
	}
	for _, name := range speedVariables {
		if value := os.Getenv(name); value != "" {
			settings[name] = value
		}
	}
	return settings, nil
}
