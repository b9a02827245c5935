// Package cli is what the commands have in common: how they start, how they are
// interrupted, how they help, and how they report an error.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"
)

// Exit codes.
const (
	Failed      = 1
	Interrupted = 130
)

// An Exit is an error that chooses the exit code. With a nil Err nothing is
// printed: the command has already said why.
type Exit struct {
	Code int
	Err  error
}

func (e Exit) Error() string {
	if e.Err == nil {
		return fmt.Sprintf("exit status %d", e.Code)
	}
	return e.Err.Error()
}

func (e Exit) Unwrap() error { return e.Err }

const failureCodeKey = "failure-code"

// FailWith makes code the exit code of every error of cmd that is not an Exit,
// wrong flags and arguments included. It is for commands whose 1 is a verdict.
func FailWith(cmd *cobra.Command, code int) {
	if cmd.Annotations == nil {
		cmd.Annotations = map[string]string{}
	}
	cmd.Annotations[failureCodeKey] = strconv.Itoa(code)
}

// Main runs root on the process's arguments and exits. Ctrl-C, a termination signal
// or a hang-up cancels the command's context; a second of the first two ends the process at once.
func Main(root *cobra.Command) {
	anchorTemporaryFolders()
	ctx := context.Background()
	if !signal.Ignored(syscall.SIGHUP) { // nohup asks for the command to go on
		// A closing terminal and its shell each send one, so the second is caught too.
		ctx, _ = signal.NotifyContext(ctx, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(Run(ctx, root, os.Args[1:], os.Stdout, os.Stderr))
}

// anchorTemporaryFolders makes them mean the same to a child that runs in another folder.
func anchorTemporaryFolders() {
	for _, name := range []string{"TMPDIR", "GOTMPDIR", "TMP", "TEMP"} {
		if dir := os.Getenv(name); dir != "" {
			if absolute, err := filepath.Abs(dir); err == nil {
				_ = os.Setenv(name, absolute) // the name is valid
			}
		}
	}
}

// Run runs root and returns its exit code. An error goes to stderr as one
// message, without the usage text.
func Run(ctx context.Context, root *cobra.Command, args []string, stdout, stderr io.Writer) int {
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SilenceUsage, root.SilenceErrors = true, true
	furnish(root)
	cmd, err := checkSubcommand(root, args)
	if err == nil {
		cmd, err = root.ExecuteContextC(ctx)
	}
	if err == nil {
		return 0
	}
	exit := Exit{Failed, err}
	if code, err := strconv.Atoi(cmd.Annotations[failureCodeKey]); err == nil {
		exit.Code = code
	}
	errors.As(err, &exit)
	if err == context.Canceled { //nolint:errorlint // one that is wrapped has words of its own
		err = errors.New("interrupted")
	}
	if exit.Err != nil {
		fmt.Fprintf(stderr, "%s: %v\n", root.Name(), err)
	}
	if ctx.Err() != nil || errors.Is(exit.Err, context.Canceled) {
		return Interrupted
	}
	return exit.Code
}
