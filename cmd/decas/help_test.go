package main

import (
	"testing"

	"example.com/dodbench/internal/testutil/clitest"
)

func TestEveryCommandHelps(t *testing.T) {
	command := clitest.Command(newRootCommand)
	command.CheckTree(t)
	command.Suggests(t, "run --node 2", "--nodes")
	command.Completes(t, "run --ent", "--entities")
}
