// Package clitest holds a command to what all commands promise.
package clitest

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"example.com/dodbench/internal/cli"
)

// A Command makes the root of a tree of commands.
type Command func() *cobra.Command

func (c Command) run(t *testing.T, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = cli.Run(t.Context(), c(), args, &out, &errs)
	return code, out.String(), errs.String()
}

// CheckTree tries --help, --version and a mistyped flag on every subcommand, and mistypes its name.
func (c Command) CheckTree(t *testing.T) {
	root := c()
	cli.Run(t.Context(), root, nil, io.Discard, io.Discard) // adds help and completion
	for queue := []*cobra.Command{root}; len(queue) > 0; queue = append(queue[1:], queue[0].Commands()...) {
		cmd := queue[0]
		line := strings.TrimPrefix(cmd.CommandPath(), root.Name())
		for flag, want := range map[string]string{" --help": "\nExamples:\n  ", " --version": root.Name() + " version "} {
			if code, out, errs := c.run(t, strings.Fields(line+flag)...); code != 0 || !strings.Contains(out, want) {
				t.Errorf("%s%s exits with %d, and lacks %q:\n%s%s", cmd.CommandPath(), flag, code, want, out, errs)
			}
		}
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("no example shows %s", cmd.CommandPath())
		}
		c.Suggests(t, line+" --vresion", "--version")
		if cmd != root {
			c.Suggests(t, line+"x --help", cmd.Name())
		}
	}
}

// Suggests checks that a command line fails, and proposes a word.
func (c Command) Suggests(t *testing.T, line, want string) {
	t.Helper()
	if code, _, errs := c.run(t, strings.Fields(line)...); code == 0 || !strings.Contains(errs, `did you mean "`+want+`"?`) {
		t.Errorf("%q exits with %d, and does not suggest %s: %s", line, code, want, errs)
	}
}

// Completes checks the words that a shell is offered for the last of a line, which may end in a space.
func (c Command) Completes(t *testing.T, line string, want ...string) {
	t.Helper()
	_, out, _ := c.run(t, strings.Split(cobra.ShellCompNoDescRequestCmd+" "+line, " ")...)
	offered := strings.Fields(out) // the last is a directive to the shell
	if len(offered) == 0 || !slices.Equal(offered[:len(offered)-1], want) {
		t.Errorf("%q is completed by %q, want %q", line, offered, want)
	}
}
