package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/dodbench/internal/testbin"
	"example.com/dodbench/internal/testbin/gotool"
)

const (
	suitePackage   = "example.com/dodbench/scenarios"
	storagePackage = "example.com/dodbench/dod/ecs"

	noEnTT = "EnTT's headers or a C++ compiler were not found, so EnTT is left out. " +
		"Install conda-forge's entt, or name the folder that holds entt/entt.hpp: make bench-peers ENTT=DIR."
)

// tools is how the peers are built here.
type tools struct {
	gotool.Workspace
	compiler string // its name and version
	entt     string // its version, or "" if it was not found
}

// findTools looks for EnTT in enttDir, or in the usual places if that is "".
func findTools(ctx context.Context, enttDir string) (t tools, err error) {
	t.WorkDir, t.Tags = ".", "peers"
	cc, err := t.Getenv(ctx, "CC")
	if err != nil {
		return t, err
	}
	native, err := predefined(ctx, cc, "", "-xc", "-march=native")
	if err != nil {
		return t, fmt.Errorf("the C compiler does not work: %w", err)
	}
	t.compiler = strings.TrimSpace(filepath.Base(cc) + " " + strings.Trim(macro(native, "__VERSION__"), `"`))
	cxx, err := t.Getenv(ctx, "CXX")
	if err != nil {
		return t, err
	}
	var include string
	if include, t.entt, err = findEnTT(ctx, cxx, enttDir); err != nil {
		return t, err
	}
	// Go's build cache knows the flags, but not what -march=native meant or what
	// is in EnTT's headers. So both go into the flags.
	flags := fmt.Sprintf("-ffp-contract=off -DPEERS_TARGET=0x%.8x", sha256.Sum256([]byte(native)))
	t.Env = []string{"CGO_CFLAGS=-O2 " + flags}
	if t.entt != "" {
		t.Tags += ",entt"
		t.Env = append(t.Env, "CGO_CXXFLAGS="+flags+" -DPEERS_ENTT="+t.entt, "CPLUS_INCLUDE_PATH="+include)
	}
	return t, nil
}

// findEnTT returns a CPLUS_INCLUDE_PATH that leads to EnTT, and its version. That
// is "" if there is none, which is an error only if a folder was named.
func findEnTT(ctx context.Context, cxx, named string) (include, version string, err error) {
	dirs := []string{named}
	if named == "" {
		dirs = []string{"/opt/homebrew/include"}
		if conda := os.Getenv("CONDA_PREFIX"); conda != "" {
			dirs = append([]string{filepath.Join(conda, "include")}, dirs...)
		}
	}
	include = os.Getenv("CPLUS_INCLUDE_PATH")
	args := []string{"-xc++"}
	for _, dir := range dirs {
		if _, err = os.Stat(filepath.Join(dir, "entt", "entt.hpp")); err == nil {
			if dir, err = filepath.Abs(dir); err != nil {
				return "", "", err
			}
			include = strings.TrimSuffix(dir+string(os.PathListSeparator)+include, string(os.PathListSeparator))
			args = append(args, "-I", dir)
			break
		} else if named != "" {
			return "", "", fmt.Errorf("ENTT must name the folder that holds entt/entt.hpp: %w", err)
		}
	}
	macros, err := predefined(ctx, cxx, "#include <entt/config/version.h>\n", args...)
	switch {
	case err != nil && named != "":
		return "", "", fmt.Errorf("EnTT needs a C++ compiler: %w", err)
	case err != nil:
		return "", "", ctx.Err()
	}
	part := func(name string) string { return macro(macros, "ENTT_VERSION_"+name) }
	return include, part("MAJOR") + "." + part("MINOR") + "." + part("PATCH"), nil
}

// predefined returns the macros that a compiler has after reading source.
func predefined(ctx context.Context, compiler, source string, args ...string) (string, error) {
	words := append(strings.Fields(cmp.Or(compiler, "cc")), append(args, "-E", "-dM", "-")...)
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Stdin = strings.NewReader(source)
	output, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%.500s", words[0], err, output)
	}
	return string(output), nil
}

func macro(macros, name string) string {
	if m := regexp.MustCompile(`(?m)^#define ` + name + ` (.*?)\r?$`).FindStringSubmatch(macros); m != nil {
		return m[1]
	}
	return ""
}

// check runs the tests that hold the peers to the Go's results.
func (t tools) check(ctx context.Context, log io.Writer) error {
	tests := [][2]string{{suitePackage, "^TestFormsAreEquivalent$/^(" + strings.Join(scenariosWith(cForm), "|") + ")$"}}
	if t.entt != "" {
		tests = append(tests, [2]string{storagePackage, "^TestEnTTIsEquivalent$"})
	}
	for _, test := range tests {
		args := []string{"go", "test", "-trimpath", "-count=1", "-tags=" + t.Tags, "-run=" + test[1], test[0]}
		output, err := testbin.Run(ctx, testbin.Command{Args: args, Env: t.Env})
		fmt.Fprint(log, output)
		if err != nil || strings.Contains(output, "no tests to run") {
			return cmp.Or(ctx.Err(), fmt.Errorf("%s did not pass in %s, so nothing was timed", test[1], test[0]))
		}
	}
	return nil
}

func (t tools) load(ctx context.Context, importPath string) (gotool.Package, error) {
	pkgs, err := t.Packages(ctx, importPath)
	if err != nil {
		return gotool.Package{}, err
	}
	return pkgs[0], nil
}
