package callgrind

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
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
	ops   int64
	timed counts
	work  int64 // what running them cost, in instructions
}

// dumpWork is about what writing a dump costs. It keeps rounds short in a
// benchmark that stops its timer in every op.
const dumpWork = 10_000

// readRound adds up the dumps that the hooks asked for. Each is named after the
// stretch of the program that it ends.
func readRound(dumps io.Reader) (round, error) {
	r := round{timed: counts{}}
	var stretch string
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
		}
	}
	return r, lines.Err()
}

// add takes one dump, whose last totals are left out if they are 0.
func (r *round) add(stretch string, events, totals []string) error {
	if len(totals) > len(events) {
		return fmt.Errorf("callgrind wrote the totals %v for the events %v", totals, events)
	}
	if stretch == "reset" {
		*r = round{timed: counts{}}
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
	more := round{ops: r.ops, timed: counts{}, work: max(0, r.work-earlier.work)}
	for event, n := range r.timed {
		more.timed[event] = max(0, n-earlier.timed[event])
	}
	return more
}
