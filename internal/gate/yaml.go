package gate

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/dodbench/internal/cli/suggest"
	"example.com/dodbench/internal/render/human"
)

// A lineError is a mistake on a line of a YAML file.
type lineError struct {
	line int
	error
}

func errorAt(n *yaml.Node, format string, args ...any) error {
	return lineError{n.Line, fmt.Errorf(format, args...)}
}

var yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// syntaxError rewords an error of the YAML parser, which names no line if it is the first.
func syntaxError(err error) error {
	line, message := 1, err.Error()
	if match := yamlError.FindStringSubmatch(message); match != nil {
		given, _ := strconv.Atoi(match[1])
		line, message = max(line, given), message[len(match[0]):]
	}
	return lineError{line, fmt.Errorf("this is not YAML (%s); write \"key: value\", "+
		"indent with spaces and not tabs, and put patterns in single quotes", message)}
}

// readers read the values of a mapping, by key.
type readers map[string]func(*yaml.Node) error

func (keys readers) read(mapping *yaml.Node) error {
	known := slices.Sorted(maps.Keys(keys))
	if mapping.Kind != yaml.MappingNode {
		return errorAt(mapping, "expected lines of \"key: value\", with the keys %s", human.List(known))
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, value := pair[0], cmp.Or(pair[1].Alias, pair[1])
		if keys[key.Value] == nil {
			return errorAt(key, "unknown key %q%s The keys here are %s",
				key.Value, suggestion(key.Value, known), human.List(known))
		}
		if line := seen[key.Value]; line > 0 {
			return errorAt(key, "%s is already set on line %d", key.Value, line)
		}
		seen[key.Value] = key.Line
		if err := keys[key.Value](value); errors.As(err, new(lineError)) {
			return err
		} else if err != nil {
			return errorAt(key, "%s: %w", key.Value, err)
		}
	}
	return nil
}

// suggestion ends the sentence about an unknown key, with the known one that is most like it.
func suggestion(key string, known []string) string {
	if nearest := suggest.Nearest(key, known); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return "."
}

func scalar[T any](into *T, parse func(string) (T, error)) func(*yaml.Node) error {
	return func(n *yaml.Node) (err error) {
		if n.Kind != yaml.ScalarNode {
			return errors.New("expected one value; put a pattern in single quotes")
		}
		if n.Value == "" {
			return errors.New("the value is missing")
		}
		*into, err = parse(n.Value)
		return err
	}
}

func pointer[T any](parse func(string) (T, error)) func(string) (*T, error) {
	return func(text string) (*T, error) {
		v, err := parse(text)
		return &v, err
	}
}

func parseSwitch(text string) (bool, error) {
	on, ok := map[string]bool{"true": true, "yes": true, "false": false, "no": false}[strings.ToLower(text)]
	if !ok {
		return false, fmt.Errorf("%q is neither true nor false", text)
	}
	return on, nil
}
