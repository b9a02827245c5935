package main

import (
	"testing"

	"example.com/dodbench/internal/testutil/promise"
)

func TestCommandsAreAsPromised(t *testing.T) {
	promise.Keep(t, promise.Commands(newRootCommand()))
}
