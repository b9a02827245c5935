package history

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A date is a time, and how closely its text tells it. The zero value is no date.
type date struct {
	time.Time
	step time.Duration // the smallest unit of the text, such as a day
	// guess names the zone if its offset is only assumed: noZone, or an abbreviation with several meanings.
	guess string
}

const (
	noZone = "none"
	day    = 24 * time.Hour
)

// surelyBefore reports whether d is earlier than another date, whatever their texts leave open.
func (d date) surelyBefore(other date) bool {
	const widestZoneGap = 26 * time.Hour
	gap := other.Sub(d.Time)
	if d.guess != other.guess {
		gap -= widestZoneGap
	}
	return gap > 0 && gap >= d.step
}

// zones holds the offset in hours of each abbreviation that the tz database uses today. Package
// time knows only those of the local zone, and takes any other for UTC.
var zones = map[string]float64{
	"Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "MET": 1, "MEST": 2,
	"EET": 2, "EEST": 3, "MSK": 3, "WAT": 1, "CAT": 2, "SAST": 2, "EAT": 3,
	"IDT": 3, "PKT": 5, "IST": 5.5, "WIB": 7, "WITA": 8, "WIT": 9, "HKT": 8, "JST": 9, "KST": 9,
	"AWST": 8, "ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "CHST": 10, "NZST": 12, "NZDT": 13,
	"NST": -3.5, "NDT": -2.5, "AST": -4, "ADT": -3, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6,
	"PST": -8, "PDT": -7, "AKST": -9, "AKDT": -8, "HST": -10, "HDT": -9, "SST": -11,
}

// sharedZones also stand for zones in Ireland, Israel, China, Cuba and the Philippines.
var sharedZones = []string{"IST", "CST", "CDT", "PST"}

// dayLayouts have a place for the clock. Those with the month as a number start with the year,
// because 01/02/2026 could be either of two days.
var dayLayouts = []string{
	"2006-01-02 %s", "2006/01/02 %s", "20060102 %s", "Jan 2 %s 2006", "2 Jan %s 2006",
	"Jan 2 2006 %s", "2 Jan 2006 %s", "January 2 2006 %s", "2 January 2006 %s",
}

var clocks = []struct {
	layout string
	step   time.Duration
}{
	{"15:04:05", 0}, {"3:04:05 PM", 0}, {"15:04", time.Minute}, {"3:04 PM", time.Minute}, {"15", time.Hour}, {"", day},
}

var (
	isoClock    = regexp.MustCompile(`^([\d-]{10})[T ]([\d:.,]+)(Z|[+-][\d:]+)?`)
	weekday     = regexp.MustCompile(`^(MON|TUE|WED|THU|FRI|SAT|SUN)([A-Z]*DAY)?\b`)
	unixSeconds = regexp.MustCompile(`^@?(\d{9,10})(?:\.(\d{1,9}))?$`)
	punctuation = strings.NewReplacer(", ", " ", "A.M.", "AM", "P.M.", "PM")
)

// parseDate reads the dates that git and date print in English.
func parseDate(text string) (date, bool) {
	text = punctuation.Replace(strings.ToUpper(strings.Trim(text, `"' `)))
	text = isoClock.ReplaceAllString(weekday.ReplaceAllString(text, ""), "$1 $2 $3")
	rest, zone, guess := cutZone(strings.Fields(text))
	if match := unixSeconds.FindStringSubmatch(rest); match != nil {
		seconds, _ := strconv.ParseInt(match[1], 10, 64)
		fraction, _ := time.ParseDuration("0." + match[2] + "s")
		return date{Time: time.Unix(seconds, 0).Add(fraction).In(zone)}, true
	}
	for _, dayLayout := range dayLayouts {
		for _, clock := range clocks {
			layout := strings.TrimSpace(fmt.Sprintf(dayLayout, clock.layout))
			if t, err := time.ParseInLocation(layout, rest, zone); err == nil && !t.IsZero() {
				return date{t, clock.step, guess}, true
			}
		}
	}
	return date{}, false
}

// cutZone takes the zone out of a date's words. An offset overrules an abbreviation.
func cutZone(words []string) (rest string, zone *time.Location, guess string) {
	zone, guess = time.UTC, noZone
	if i := slices.IndexFunc(words, func(word string) bool { _, ok := zones[word]; return ok }); i >= 0 {
		zone, guess = time.FixedZone(words[i], int(zones[words[i]]*time.Hour.Seconds())), ""
		if slices.Contains(sharedZones, words[i]) {
			guess = words[i]
		}
		words = slices.Delete(words, i, i+1)
	}
	for i, word := range words {
		for _, layout := range []string{"-0700", "-07:00", "-07"} {
			if t, err := time.Parse(layout, word); err == nil {
				_, offset := t.Zone()
				return strings.Join(slices.Delete(words, i, i+1), " "), time.FixedZone("", offset), ""
			}
		}
	}
	return strings.Join(words, " "), zone, guess
}
