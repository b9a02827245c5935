// Package suggest finds the name that someone meant to type.
package suggest

import (
	"fmt"
	"slices"
	"strings"
)

// Unknown is the error for a name that is not among the known ones of its kind.
func Unknown(kind, typed string, known []string) error {
	choose := "choose"
	if near := Nearest(typed, known); near != "" {
		choose = fmt.Sprintf("did you mean %q? Choose", near)
	}
	return fmt.Errorf("there is no %s %q; %s from %s", kind, typed, choose, strings.Join(known, ", "))
}

// Check returns nil if the name is known, and otherwise [Unknown].
func Check(kind, typed string, known []string) error {
	if slices.Contains(known, typed) {
		return nil
	}
	return Unknown(kind, typed, known)
}

// Nearest returns the known name that is most like the typed one, or "" if none
// is near. A name is near if at most a third of it is mistyped, or if one of the
// two is a part of the other. Case and separators do not count.
func Nearest(typed string, known []string) string {
	const shortestPart = 3
	word, best, fewest := letters(typed), "", 0
	for _, name := range known {
		other := letters(name)
		short, long := min(len(word), len(other)), max(len(word), len(other))
		n := edits(word, other)
		part := short >= shortestPart && (strings.Contains(other, word) || strings.HasPrefix(word, other))
		if (part || n < short && n <= max(1, long/3)) && (best == "" || n < fewest) {
			best, fewest = name, n
		}
	}
	return best
}

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

func letters(name string) string { return separators.Replace(strings.ToLower(name)) }

// edits counts the letters to add, drop, change or swap with their neighbor to turn a into b.
func edits(a, b string) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = 1 + min(row[j], last[j+1], last[j])
			if a[i] == b[j] {
				row[j+1] = last[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
