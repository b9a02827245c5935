package cli_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"example.com/dodbench/internal/cli"
)

func TestExitCodes(t *testing.T) {
	broken := errors.New("broken")
	for _, c := range []struct {
		args   string
		err    error
		code   int
		stderr string
	}{
		{"plain", nil, 0, ""},
		{"plain", broken, 1, "tool: broken\n"},
		{"plain", cli.Exit{Code: 3, Err: broken}, 3, "tool: broken\n"},
		{"plain", context.Canceled, 130, "tool: interrupted\n"},
		{"plain stray", nil, 1, "tool: unexpected argument \"stray\"; see 'tool plain --help'\n"},
		{"judge", cli.Exit{Code: 1}, 1, ""},
		{"judge", broken, 2, "tool: broken\n"},
		{"judge --typo", nil, 2, "tool: unknown flag: --typo; see 'tool judge --help'\n"},
	} {
		fail := func(*cobra.Command, []string) error { return c.err }
		root, judge := &cobra.Command{Use: "tool"}, &cobra.Command{Use: "judge", RunE: fail}
		cli.FailWith(judge, 2)
		root.AddCommand(judge, &cobra.Command{Use: "plain", Args: cli.NoArgs, RunE: fail})

		var stderr strings.Builder
		code := cli.Run(t.Context(), root, strings.Fields(c.args), io.Discard, &stderr)
		if code != c.code || stderr.String() != c.stderr {
			t.Errorf("%s with %v: got %d and %q, want %d and %q", c.args, c.err, code, stderr.String(), c.code, c.stderr)
		}
	}
}
