package machine

import (
	"os"

	"github.com/klauspost/cpuid/v2"
)

func memory() (total, free uint64) { return procfs{os.DirFS("/")}.memory() }

func systemProcessor() processor {
	p := procfs{os.DirFS("/")}.processor()
	p.virtual = p.virtual || cpuid.CPU.VM()
	return p
}
