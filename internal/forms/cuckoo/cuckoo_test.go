package cuckoo

import "testing"

func TestEveryKeyIsInOneOfItsHomes(t *testing.T) {
	// 409 and 6553 keys fill their tables as far as any do.
	for _, n := range []int{0, 1, 2, 3, 6, 12, 25, 409, 1024, 6553} {
		for _, stride := range []uint32{1, 1 << 16, 0x9e3779b1} {
			keyOf := func(id int) uint32 { return uint32(id) * stride }
			hash, ids := Place(n, keyOf)
			placed := map[int]bool{}
			for slot, id := range ids {
				if id == Empty {
					continue
				}
				if a, b := hash.Homes(keyOf(id), len(ids)); slot != a && slot != b || placed[id] {
					t.Fatalf("n=%d, stride %d: key %d is in slot %d; its homes are %d and %d", n, stride, id, slot, a, b)
				}
				placed[id] = true
			}
			if len(placed) != n || len(ids) > max(1, 5*n) {
				t.Errorf("n=%d, stride %d: %d keys are in %d slots", n, stride, len(placed), len(ids))
			}
		}
	}
}
