package gate

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/dodbench/internal/plumbing/plaintext"
	"example.com/dodbench/internal/render/human"
)

// SettingsFile is the name of the settings in a module's root. It may also end in .yml.
const SettingsFile = ".dodbench-gate.yaml"

const (
	settingsVersion  = 1 // changes when a stored file could no longer be read as before
	maxSettingsBytes = 1 << 20
)

// FindSettings returns the settings file in the root of the module around dir,
// or in dir if it is in no module. It returns "" if there is none.
func FindSettings(dir string) string {
	exists := func(path string) bool { _, err := os.Lstat(path); return err == nil }
	root := dir
	for up, _ := filepath.Abs(dir); !exists(filepath.Join(root, "go.mod")); up = filepath.Dir(up) {
		if root = filepath.Dir(up); root == up {
			root = dir
			break
		}
	}
	for _, name := range []string{SettingsFile, strings.TrimSuffix(SettingsFile, "aml") + "ml"} {
		if path := filepath.Join(root, name); exists(path) {
			return path
		}
	}
	return ""
}

// ReadSettings reads a settings file. An error names its line.
func ReadSettings(path string) (Settings, error) {
	f, err := os.Open(path)
	if err != nil {
		return Settings{}, fmt.Errorf("cannot read the settings: %w", err)
	}
	data, err := io.ReadAll(io.LimitReader(f, maxSettingsBytes+1))
	if err = errors.Join(err, f.Close()); err != nil {
		return Settings{}, fmt.Errorf("cannot read the settings: %w", err)
	}
	if len(data) > maxSettingsBytes {
		return Settings{}, fmt.Errorf("%s is over %s, which is too large for a settings file", path, human.Bytes(maxSettingsBytes))
	}
	text := plaintext.Decode(data)
	if err := plaintext.Check(text); err != nil {
		return Settings{}, fmt.Errorf("%s: %w", path, err)
	}
	// A comment may be in a code page of Windows, and pasted text may have no-break spaces.
	s, err := parseSettings([]byte(strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\u00A0", " ")))
	if at, ok := errors.AsType[lineError](err); ok {
		return Settings{}, fmt.Errorf("%s:%d: %w", path, at.line, at.error)
	} else if err != nil {
		return Settings{}, fmt.Errorf("%s: %w", path, err)
	}
	s.file = path
	return s, nil
}

func parseSettings(text []byte) (Settings, error) {
	const needsVersion = "the settings must start with the line \"version: 1\""
	var document, another yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return Settings{}, errors.New(needsVersion)
	} else if err != nil {
		return Settings{}, syntaxError(err)
	}
	if err := decoder.Decode(&another); err == nil && another.Content[0].Tag != "!!null" {
		return Settings{}, errorAt(&another, "the settings must be one YAML document")
	} else if err != nil && !errors.Is(err, io.EOF) {
		return Settings{}, syntaxError(err)
	}

	// The version comes first, because a newer format may have other keys.
	top, version := document.Content[0], 0
	for pair := range slices.Chunk(top.Content, 2) {
		if top.Kind == yaml.MappingNode && pair[0].Value == "version" {
			if version, _ = strconv.Atoi(pair[1].Value); version > settingsVersion {
				return Settings{}, errorAt(pair[1],
					"these settings have version %d, and this dodbench reads up to version %d; use a newer one",
					version, settingsVersion)
			}
		}
	}
	var s Settings
	keys := s.keys()
	keys["version"], keys["rules"] = func(*yaml.Node) error { return nil }, s.readRules
	if err := keys.read(top); err != nil {
		return Settings{}, err
	}
	if version < 1 {
		return Settings{}, errorAt(top, needsVersion)
	}
	return s, nil
}

func (s *Settings) readRules(list *yaml.Node) error {
	if list.Kind != yaml.SequenceNode && list.Tag != "!!null" {
		return errorAt(list, "rules is a list, whose items start with \"- \"")
	}
	for _, item := range list.Content {
		r := &rule{line: item.Line}
		keys := r.keys()
		keys["benchmark"], keys["package"] = scalar(&r.benchmark, regexp.Compile), scalar(&r.pkg, regexp.Compile)
		keys["unit"] = scalar(&r.unit, func(text string) (string, error) { return text, nil })
		keys["ignore"] = scalar(&r.ignore, pointer(parseSwitch))
		switch err := keys.read(item); {
		case err != nil:
			return err
		case r.benchmark == nil && r.pkg == nil && r.unit == "":
			return errorAt(item, "a rule needs benchmark, package or unit, to say what it is for")
		case r.Limits == Limits{} && r.ignore == nil:
			return errorAt(item, "a rule needs threshold, count-threshold, miss-floor or ignore, to say what it does")
		}
		s.rules = append(s.rules, r)
	}
	return nil
}

func (l *Limits) keys() readers {
	return readers{
		"threshold":       scalar(&l.Threshold, pointer(ParseThreshold)),
		"count-threshold": scalar(&l.CountThreshold, pointer(ParseThreshold)),
		"miss-floor":      scalar(&l.MissFloor, pointer(parseAmount)),
	}
}
