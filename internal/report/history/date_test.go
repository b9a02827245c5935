package history

import (
	"testing"
	"time"
)

func TestParseDate(t *testing.T) {
	for want, texts := range map[string][]string{
		"2026-03-03T14:05:06Z": {
			// git
			"Tue Mar 3 15:05:06 2026 +0100", "Tue Mar 3 14:05:06 2026", "2026-03-03 19:35:06 +0530",
			"2026-03-03T06:05:06-08:00", "2026-03-03T14:05:06Z", "Tue, 3 Mar 2026 15:05:06 +0100",
			"1772546706 -0800", "1772546706",
			// date
			"Tue Mar  3 14:05:06 UTC 2026", "Tue Mar  3 15:05:06 CET 2026", "Wed Mar  4 03:05:06 NZDT 2026",
			"Tue Mar  3 11:05:06 -03 2026", "Tue Mar  3 19:50:06 +0545 2026", "Tue Mar  3 10:35:06 NST 2026",
			"Tue Mar  3 03:05:06 PM CET 2026", "Wed Mar  4 12:05:06 AM ChST 2026", "Tue 03 Mar 2026 09:05:06 AM EST",
			"Tue  3 Mar 14:05:06 GMT 2026", "Tue  3 Mar 2026 02:05:06 pm GMT", "Tue Mar 3 9:05:06 a.m. EST 2026",
			"Tue, 03 Mar 2026 15:05:06 +0100", "2026-03-03 15:05:06+01:00", "@1772546706",
			// PowerShell, Go, and a quote that cmd.exe keeps
			"Tuesday, March 3, 2026 2:05:06\u202fPM", "2026-03-03 22:05:06 +0800 CST", `"2026-03-03 14:05:06"`,
		},
		"2026-03-03T14:05:06.25Z": {
			"2026-03-03T15:05:06,250000000+01:00", "2026-03-03 15:05:06.250000000+01:00", "1772546706.250000000",
		},
		"2026-03-03T14:05:00Z": {"2026-03-03T15:05+01:00"},
		"2026-03-03T14:00:00Z": {"2026-03-03T15+01:00"},
		"2026-03-03T00:00:00Z": {"2026-03-03", "Mar 3 2026", "20260303", "2026/03/03", "3 March 2026"},
	} {
		for _, text := range texts {
			if got, ok := parseDate(text); !ok || got.UTC().Format(time.RFC3339Nano) != want {
				t.Errorf("%q is %v (%t), want %s", text, got.UTC(), ok, want)
			}
		}
	}
	for _, text := range []string{
		"", "2 days ago", "Tue 14:05 +0100", "Tue Mar 3 14:05", "03/01/2026", "03.01.2026", "26-03-01", "2026-02-30",
		"2026", "1772546706000", "Tue Mar  3 14:05:06 XYZ 2026", "Di 3. Mär 15:05:06 CET 2026", "$(date)",
	} {
		if got, ok := parseDate(text); ok {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}
