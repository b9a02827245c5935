//go:build !linux && !darwin && !windows

package machine

func memory() (total, free uint64) { return 0, 0 }
func systemCaches() Caches         { return Caches{} }
