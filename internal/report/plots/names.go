package plots

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A part is one coordinate in a benchmark's name: "size=4KiB", or just "4KiB".
type part struct{ key, value string }

func (p part) String() string {
	if p.key == "" {
		return p.value
	}
	return p.key + "=" + p.value
}

// mostParts bounds the dimensions of a name. The last one takes the rest.
const mostParts = 10

// splitName returns the coordinates in what follows a benchmark's first slash.
func splitName(sub string) []part {
	if sub == "" {
		return nil
	}
	var parts []part
	for _, level := range strings.SplitN(sub, "/", mostParts) {
		parts = append(parts, splitLevel(level)...)
	}
	return parts
}

// splitLevel reads "w=8,h=8" as two coordinates, and anything that is not plainly such a list as one.
func splitLevel(level string) []part {
	var parts []part
	for _, item := range strings.SplitN(level, ",", mostParts) {
		p, ok := keyed(item)
		if !ok {
			if p, ok = keyed(level); !ok {
				p = part{value: level}
			}
			return []part{p}
		}
		parts = append(parts, p)
	}
	return parts
}

func keyed(text string) (part, bool) {
	key, value, ok := strings.Cut(text, "=")
	return part{key, value}, ok && key != "" && !strings.ContainsAny(key, `!<>~,"'`) && !strings.ContainsAny(value, `="`)
}

var (
	quantity = regexp.MustCompile(`^([-+]?(?:\d[\d_,]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)_?([A-Za-z]{0,3}|%|_?bytes?)$`)
	power    = regexp.MustCompile(`^(\d+)(\^|<<)(\d+)$`)
	// worded finds the one number in "size-64", "Len1K" or "100_items".
	worded = regexp.MustCompile(`^(\D*)(\d+(?:\.\d+)?(?:e\+?\d+)?(?:[kKMGT]i?B?\b|[kKMGT]i?B?_)?)(\D*)$`)
)

// parseQuantity reads "100", "1e6", "100K", "4KiB", "2^10", "5ms" or "50%". A
// prefix is decimal unless it has an i; that shifts a point by little.
func parseQuantity(text string) (float64, bool) {
	const longest = 40
	if len(text) > longest {
		return 0, false
	}
	if n, err := strconv.Atoi(text); err == nil {
		return float64(n), true
	}
	if d, err := time.ParseDuration(text); err == nil {
		return d.Seconds(), true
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

// An axis is the values of a dimension as numbers.
type axis struct {
	word  string // what the values have in common besides, such as "size" in "size-64"
	at    map[string]float64
	label map[string]string
}

// newAxis returns nil unless each value is a number of its own, perhaps all with the same words around it.
func newAxis(values []string) *axis {
	for _, read := range []func(string) (words, number string){
		func(value string) (string, string) { return "", value },
		func(value string) (string, string) {
			if match := worded.FindStringSubmatch(value); match != nil && !strings.HasSuffix(match[1], "#") {
				return match[1] + " " + match[3], strings.TrimSuffix(match[2], "_")
			}
			return "", ""
		},
	} {
		common, _ := read(values[0])
		a, taken := &axis{strings.Trim(common, " -_:="), map[string]float64{}, map[string]string{}}, map[float64]bool{}
		for _, value := range values {
			words, number := read(value)
			v, ok := parseQuantity(number)
			if !ok || words != common || taken[v] {
				break
			}
			a.at[value], a.label[value], taken[v] = v, number, true
		}
		if len(a.at) == len(values) {
			return a
		}
	}
	return nil
}
