package promise

import (
	"encoding/json"
	"slices"
)

// KeepsJSON reports whether a document is the stored one, but for fields that
// were added. It is false if either is not JSON.
func KeepsJSON(written, stored []byte) bool {
	var got, want any
	return json.Unmarshal(written, &got) == nil && json.Unmarshal(stored, &want) == nil && covers(got, want)
}

func covers(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for key, value := range want {
			if !covers(fields[key], value) {
				return false
			}
		}
		return true
	case []any:
		items, _ := got.([]any)
		return slices.EqualFunc(items, want, covers)
	}
	return got == want
}
