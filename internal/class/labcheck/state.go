package labcheck

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// A finding is the judge's: the first frame that is wrong or, with no Text, missing.
type finding struct {
	Difference
	Text string
}

func (f *finding) game() string { return fmt.Sprintf("n=%d, seed %d", f.Size, f.Seed) }

// judge has the starter compare a transcript with its own games. It returns nil if they are equal.
func (p *program) judge(ctx context.Context, mode string, seed uint64, transcript string) (*finding, error) {
	cmd := p.command(ctx, mode, seed, transcript)
	if _, err := cmd.StdinPipe(); err != nil { // the guard wants it open
		return nil, err
	}
	var first *finding
	out, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(out, &first)
	}
	if err != nil {
		return nil, starterError("run", err)
	}
	return first, nil
}

// checkState plays every game natively, and returns the fault that came first.
func (p *program) checkState(ctx context.Context, starter *program, seed uint64) error {
	transcript := filepath.Join(p.dir, "transcript")
	if err := os.WriteFile(transcript, nil, 0o600); err != nil {
		return err
	}
	runErr := p.run(ctx, "play", seed, transcript, p.timeout)
	crash, crashed := errors.AsType[*fault](runErr)
	if runErr != nil && !crashed {
		return runErr
	}
	first, err := starter.judge(ctx, "judge", seed, transcript)
	switch {
	case err != nil:
		return err
	case first == nil:
		return runErr
	case first.Text != "":
		return first.fault(fmt.Sprintf("The game had %s. To play it again: go test -seed %d", first.game(), first.Seed))
	case !crashed:
		crash = faultf(Exited, exitedQuietly)
	}
	if first.Tick == 0 {
		return faultf(crash.reason, "%s\nThat was before the first tick of the game with %s.", crash.message, first.game())
	}
	return faultf(crash.reason, "%s\nThat was in tick %d of the game with %s.", crash.message, first.Tick, first.game())
}

func (f *finding) fault(advice string) *fault {
	if f.Tick == 0 {
		advice = "No tick had run, so look at New and Snapshot.\n" + advice
	}
	return &fault{WrongState, fmt.Sprintf("the state differs at tick %d, %s\n%s", f.Tick, f.Text, advice), &f.Difference}
}
