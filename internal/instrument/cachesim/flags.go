package cachesim

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"example.com/dodbench/internal/cli/suggest"
)

// GeometryFlags registers --geometry, --line-size, --l1, --l2 and --ll. After the
// flags are parsed, the function it returns gives the valid geometry they describe.
func GeometryFlags(flags *pflag.FlagSet) func() (Geometry, error) {
	base := flags.String("geometry", "default", "simulated caches: `NAME` is host, or default ("+DefaultGeometry().String()+")")
	line := flags.Int("line-size", 0, "simulated line size in `BYTES`")
	names := []string{"l1", "l2", "ll"}
	levels := []*string{
		flags.String(names[0], "", "simulated L1 as `SIZE[:WAYS]`, such as 48KiB:12"),
		flags.String(names[1], "", "simulated L2 as `SIZE[:WAYS]`, such as 1.25MiB:10"),
		flags.String(names[2], "", "simulated last level as `SIZE[:WAYS]`, such as 32MiB"),
	}
	return func() (Geometry, error) {
		g, err := namedGeometry(*base)
		if err != nil {
			return Geometry{}, err
		}
		if flags.Changed("line-size") {
			g.Line = *line
		}
		for i, level := range []*Level{&g.L1, &g.L2, &g.LL} {
			if !flags.Changed(names[i]) {
				continue
			}
			if *level, err = parseLevel(*levels[i], level.Ways); err != nil {
				return Geometry{}, fmt.Errorf("--%s: %w", names[i], err)
			}
		}
		return g, g.Validate()
	}
}

func namedGeometry(name string) (Geometry, error) {
	switch name {
	case "default":
		return DefaultGeometry(), nil
	case "host":
		return HostGeometry()
	}
	return Geometry{}, suggest.Unknown("geometry", name, []string{"default", "host"})
}

// parseLevel reads SIZE:WAYS, or SIZE alone, which keeps the given ways.
func parseLevel(text string, ways int) (Level, error) {
	sizeText, waysText, hasWays := strings.Cut(text, ":")
	size, err := parseSize(sizeText)
	if err != nil {
		return Level{}, err
	}
	if hasWays {
		if ways, err = strconv.Atoi(strings.TrimSpace(waysText)); err != nil {
			return Level{}, fmt.Errorf("%q is not a number of ways; write, for example, 48KiB:12", waysText)
		}
	}
	return Level{Size: size, Ways: ways}, nil
}

var (
	sizePattern = regexp.MustCompile(`^(\d+(?:\.\d+)?) *(?:([kmg])(?:i?b)?|b)?$`)
	sizeUnits   = map[string]float64{"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30}
)

// parseSize reads a number of bytes. K, KB and KiB all mean 1024, as on a data sheet.
func parseSize(text string) (int, error) {
	if m := sizePattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text))); m != nil {
		number, _ := strconv.ParseFloat(m[1], 64)
		if size := number * sizeUnits[m[2]]; size == math.Trunc(size) && size < 1<<40 {
			return int(size), nil
		}
	}
	return 0, fmt.Errorf("%q is not a size; write whole bytes, or a number with KiB, MiB or GiB", text)
}
