package results

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A Config is the "key: value" lines in force at some point. It never changes,
// and nil is an empty one.
type Config struct{ settings []Setting }

// A Setting is one configuration line.
type Setting struct {
	Key, Value string
	Pos        Pos
}

// environment holds the keys that decide whether samples can be compared.
var environment = []string{"cpu", "goos", "goarch", "go", "toolchain", "geometry", "valgrind", "simd"}

// described holds the other keys that mean something to a reader.
var described = []string{"pkg", "instrument", "commit", "date"}

func isKnownKey(key string) bool {
	return slices.Contains(environment, key) || slices.Contains(described, key)
}

func (c *Config) find(key string) Setting {
	if c != nil {
		for _, s := range c.settings {
			if s.Key == key {
				return s
			}
		}
	}
	return Setting{}
}

// Get returns the value of a key, or "".
func (c *Config) Get(key string) string { return c.find(key).Value }

// Pos returns the line that set a key.
func (c *Config) Pos(key string) Pos { return c.find(key).Pos }

// Toolchain returns the Go version, or "" if the text does not give it.
func (c *Config) Toolchain() string { return cmp.Or(c.Get("go"), c.Get("toolchain")) }

// Differences returns the keys about machine and toolchain that both set, each to another value.
func (c *Config) Differences(other *Config) []string {
	var keys []string
	for _, key := range environment {
		if ours, theirs := c.Get(key), other.Get(key); ours != theirs && ours != "" && theirs != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// with returns c and one more setting. Log output can look like any number of
// settings, so only a few keys of unknown meaning are kept, with their first values.
func (c *Config) with(s Setting) *Config {
	const mostSettings = 24
	old := c.find(s.Key)
	if old.Value == s.Value || !isKnownKey(s.Key) && c != nil && (old.Key != "" || len(c.settings) >= mostSettings) {
		return c
	}
	next := c.without(func(old Setting) bool { return old.Key == s.Key })
	next.settings = append(next.settings, s)
	return next
}

func (c *Config) without(drop func(Setting) bool) *Config {
	if c == nil {
		return &Config{}
	}
	return &Config{slices.DeleteFunc(slices.Clone(c.settings), drop)}
}

var (
	settingLine = regexp.MustCompile(`^([a-z][^\s:\p{Lu}]{0,38}):\s+(.+)`)
	goVersion   = regexp.MustCompile(`^(go ?version )?(go\d|devel|\d+\.\d+)`)
)

// parseSetting recognizes "key: value" with a value that fits the key. benchfmt would
// take any, such as "go: downloading", and would not say which line it came from.
func parseSetting(line string, pos Pos) (_ Setting, ok bool) {
	const longest = 1000
	if line == "instrument:" || line == "instrument: clock" {
		return Setting{"instrument", Clock, pos}, true
	}
	match := settingLine.FindStringSubmatch(line)
	if match == nil || len(line) > longest {
		return Setting{}, false
	}
	s := Setting{match[1], match[2], pos}
	switch s.Key {
	case "goos", "goarch", "pkg":
		return s, !strings.ContainsAny(s.Value, " \t")
	case "go":
		return s, goVersion.MatchString(s.Value)
	}
	return s, true
}

// parseDateLine is more lenient than parseSetting, because a date that is overlooked changes the order of runs.
func parseDateLine(line string, pos Pos) (_ Setting, ok bool) {
	key, value, ok := strings.Cut(line, ":")
	key = strings.TrimSpace(key)
	return Setting{key, strings.TrimSpace(value), pos}, ok && strings.EqualFold(key, "date")
}

// namesProcessor tells "cpu: AMD EPYC" from a program's "cpu: 45% busy".
func namesProcessor(value string) bool {
	return value != strings.ToLower(value) && !strings.Contains(value, "%")
}
