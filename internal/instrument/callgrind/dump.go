package callgrind

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/dodbench/internal/testbin"
)

// counts holds callgrind's events by their names, such as "Ir".
type counts map[string]int64

func (c counts) sum(events ...string) (total int64) {
	for _, event := range events {
		total += c[event]
	}
	return total
}

// A round is some consecutive ops, and what they did.
type round struct {
	ops       int64
	timed     counts
	functions counts // the timed instructions, by the function that they are in
	work      int64  // what running them cost, in instructions
}

// dumpWork is about what writing a dump costs. It keeps rounds short in a
// benchmark that stops its timer in every op.
const dumpWork = 10_000

// readRound adds up the dumps that the hooks asked for. Each is named after the
// stretch of the program that it ends.
func readRound(dumps io.Reader, program *text) (round, error) {
	r := newRound()
	var stretch string
	costs := costReader{program: program}
	var events []string
	lines := bufio.NewScanner(dumps)
	lines.Buffer(nil, 1<<24) // the names of generic functions are long
	for lines.Scan() {
		switch key, value, _ := strings.Cut(lines.Text(), ": "); key {
		case "desc":
			if name, ok := strings.CutPrefix(value, "Trigger: "); ok {
				stretch = strings.TrimPrefix(name, "Client Request: ")
			}
		case "events":
			events = strings.Fields(value)
		case "totals":
			if err := r.add(stretch, events, strings.Fields(value)); err != nil {
				return round{}, err
			}
		default:
			if stretch == "timed" {
				costs.read(lines.Text(), &r)
			}
		}
	}
	return r, lines.Err()
}

func newRound() round { return round{timed: counts{}, functions: counts{}} }

// pageSearch runs through a table of the whole address space whenever the heap
// must grow. That is some 70,000 instructions once in 4 MiB, and whether a round
// has them depends on where the heap began and on all that was allocated before.
const pageSearch = "runtime.(*pageAlloc).find"

// A costReader follows the body of a dump.
type costReader struct {
	program  *text // if set, positions are addresses, and padding and pageSearch are left out
	function string
	foreign  bool // the function is in a shared library
	inCall   bool // the next costs are those of a callee
}

// read adds a line's instructions, which follow its position, to their function.
func (c *costReader) read(line string, r *round) {
	key, value, named := strings.Cut(line, "=")
	switch fields := strings.Fields(line); {
	case key == "fn":
		c.function = value
	case key == "ob":
		c.foreign = filepath.Base(value) != testbin.FileName
	case !named && !c.inCall && len(fields) > 1:
		position, err1 := strconv.ParseUint(fields[0], 0, 64)
		n, err2 := strconv.ParseInt(fields[1], 10, 64)
		switch {
		case err1 != nil || err2 != nil:
		case c.program != nil && !c.foreign && (c.function == pageSearch || c.program.isPadding(position)):
			r.timed["Ir"] -= n
		default:
			r.functions[c.function] += n
		}
	}
	c.inCall = key == "calls"
}

// add takes one dump, whose last totals are left out if they are 0.
func (r *round) add(stretch string, events, totals []string) error {
	if len(totals) > len(events) {
		return fmt.Errorf("callgrind wrote the totals %v for the events %v", totals, events)
	}
	if stretch == "reset" {
		*r = newRound()
		return nil
	}
	r.work += dumpWork
	for i, text := range totals {
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return fmt.Errorf("reading callgrind's totals: %w", err)
		}
		if stretch == "timed" {
			r.timed[events[i]] += n
		}
		if events[i] == "Ir" {
			r.work += n
		}
	}
	return nil
}

// beyond returns what r did that an earlier, shorter call did not.
func (r round) beyond(earlier round) round {
	return round{r.ops, r.timed.beyond(earlier.timed), r.functions.beyond(earlier.functions), max(0, r.work-earlier.work)}
}

func (c counts) beyond(earlier counts) counts {
	more := counts{}
	for name, n := range c {
		more[name] = max(0, n-earlier[name])
	}
	return more
}
