package main

import (
	"testing"

	"example.com/dodbench/internal/testutil/clitest"
)

func TestEveryCommandHelps(t *testing.T) {
	class := clitest.Command(newRootCommand)
	class.CheckTree(t)
	class.Suggests(t, "lab chek --json .", "check")
	class.Suggests(t, "trace --engine falt tree.xml", "flat")
	class.Completes(t, "lab start fl", "flags", "flatten")
	class.Completes(t, "trace --engine ", "object", "shared", "flat", "batch")
}
