package main

import (
	"testing"

	"example.com/dodbench/internal/promise"
)

func TestCommandsAreAsPromised(t *testing.T) {
	promise.Keep(t, "report", promise.Commands(newRootCommand()))
}
