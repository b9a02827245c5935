//go:build unusual

package odd

import "testing"

func BenchmarkTagged(b *testing.B) {}
