// Package names reads the coordinates in a benchmark's name, such as the algorithm and
// the size in "BenchmarkSort/algo=quick/n=1K".
package names

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A Part is one coordinate in a benchmark's name: "size=4KiB", or just "4KiB".
type Part struct{ Key, Value string }

func (p Part) String() string {
	if p.Key == "" {
		return p.Value
	}
	return p.Key + "=" + p.Value
}

// mostParts bounds the dimensions of a name. The last one takes the rest.
const mostParts = 10

// Split returns the coordinates in what follows a benchmark's first slash.
func Split(sub string) []Part {
	if sub == "" {
		return nil
	}
	var parts []Part
	for _, level := range strings.SplitN(sub, "/", mostParts) {
		parts = append(parts, splitLevel(level)...)
	}
	return parts
}

// splitLevel reads "w=8,h=8" as two coordinates, and anything that is not plainly such a list as one.
func splitLevel(level string) []Part {
	var parts []Part
	for _, item := range strings.SplitN(level, ",", mostParts) {
		p, ok := keyed(item)
		if !ok {
			if p, ok = keyed(level); !ok {
				p = Part{Value: level}
			}
			return []Part{p}
		}
		parts = append(parts, p)
	}
	return parts
}

func keyed(text string) (Part, bool) {
	key, value, ok := strings.Cut(text, "=")
	return Part{key, value}, ok && key != "" && !strings.ContainsAny(key, `!<>~,"'`) && !strings.ContainsAny(value, `="`)
}

var (
	quantity = regexp.MustCompile(`^([-+]?(?:\d[\d_,]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)_?([A-Za-z]{0,3}|%|_?bytes?)$`)
	power    = regexp.MustCompile(`^(\d+)(\^|<<)(\d+)$`)
	// worded finds the one number in "size-64", "Len1K" or "100_items".
	worded = regexp.MustCompile(`^(\D*)(\d+(?:\.\d+)?(?:e\+?\d+)?(?:[kKMGT]i?B?\b|[kKMGT]i?B?_)?)(\D*)$`)
)

// parseQuantity reads "100", "1e6", "100K", "4KiB", "2^10" or "50%". A
// prefix is decimal unless it has an i.
func parseQuantity(text string) (float64, bool) {
	const longest = 40
	if len(text) > longest {
		return 0, false
	}
	if n, err := strconv.Atoi(text); err == nil {
		return float64(n), true
	}
	var v float64
	if match := power.FindStringSubmatch(text); match != nil {
		base, _ := strconv.ParseFloat(match[1], 64)
		exponent, _ := strconv.ParseFloat(match[3], 64)
		if v = math.Pow(base, exponent); match[2] == "<<" {
			v = base * math.Pow(2, exponent)
		}
		return v, v < 1e100
	}
	match := quantity.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	v, err := strconv.ParseFloat(strings.NewReplacer("_", "", ",", "").Replace(match[1]), 64)
	factor, ok := suffixFactor(strings.ToLower(match[2]))
	return v * factor, err == nil && ok && math.Abs(v) < 1e100
}

func suffixFactor(suffix string) (float64, bool) {
	suffix = strings.TrimSuffix(suffix, "b")
	if suffix == "" || suffix == "%" || suffix == "x" || strings.Contains(suffix, "byte") {
		return 1, true
	}
	base := 1000.0
	if prefix, binary := strings.CutSuffix(suffix, "i"); binary {
		suffix, base = prefix, 1024
	}
	exponent := 1 + strings.Index("kmgt", suffix)
	return math.Pow(base, float64(exponent)), len(suffix) == 1 && exponent > 0
}

func parseDuration(text string) (float64, bool) {
	d, err := time.ParseDuration(text)
	return d.Seconds(), err == nil
}

// An Axis is the values of a dimension as numbers.
type Axis struct {
	Word  string             // what the values have in common besides, such as "size" in "size-64"
	At    map[string]float64 // by value
	Label map[string]string  // the number in each value, as it is written
}

// NewAxis returns nil unless each value is a number of its own, perhaps all with the same words around it.
// Durations come after quantities, since "1m" beside "1k" is a million.
func NewAxis(values []string) *Axis {
	return cmp.Or(readAxis(values, bare, parseQuantity), readAxis(values, bare, parseDuration),
		readAxis(values, amidWords, parseQuantity))
}

func bare(value string) (words, number string) { return "", value }

func amidWords(value string) (words, number string) {
	// Package testing adds "#01" to a name that it has seen.
	if match := worded.FindStringSubmatch(value); match != nil && !strings.HasSuffix(match[1], "#") {
		return match[1] + " " + match[3], strings.TrimSuffix(match[2], "_")
	}
	return "", ""
}

func readAxis(values []string, split func(string) (words, number string), parse func(string) (float64, bool)) *Axis {
	common, _ := split(values[0])
	a, taken := &Axis{strings.Trim(common, " -_:="), map[string]float64{}, map[string]string{}}, map[float64]bool{}
	for _, value := range values {
		words, number := split(value)
		v, ok := parse(number)
		if !ok || words != common || taken[v] {
			return nil
		}
		a.At[value], a.Label[value], taken[v] = v, number, true
	}
	return a
}
