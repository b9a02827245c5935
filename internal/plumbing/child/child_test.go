package child

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"
)

const roleVariable = "CHILD_TEST_ROLE"

// TestMain plays a parent, a child and a grandchild, which share one output.
func TestMain(m *testing.M) {
	role := os.Getenv(roleVariable)
	var next *exec.Cmd
	switch role {
	case "":
		os.Exit(m.Run())
	case "parent":
		next = as("child", Command(context.Background(), os.Args[0]))
	case "child":
		next = as("grandchild", exec.Command(os.Args[0]))
	}
	if next == nil {
		fmt.Println("all running")
	} else if next.Stdout = os.Stdout; next.Start() != nil {
		os.Exit(1)
	}
	time.Sleep(time.Minute)
}

func as(role string, cmd *exec.Cmd) *exec.Cmd {
	cmd.Env = append(cmd.Environ(), roleVariable+"="+role)
	return cmd
}

func TestDescendantsDieWithAKilledParent(t *testing.T) {
	parent := as("parent", exec.Command(os.Args[0]))
	output, err := parent.StdoutPipe()
	if err != nil || parent.Start() != nil {
		t.Fatal("the parent did not start:", err)
	}
	defer func() { _ = parent.Wait() }()
	if line, err := bufio.NewReader(output).ReadString('\n'); err != nil {
		t.Fatalf("got %q, %v", line, err)
	}
	killed := time.Now()
	if err := parent.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_, _ = io.Copy(io.Discard, output) // it ends when the last of them does
	if lived := time.Since(killed); lived > 30*time.Second {
		t.Errorf("a descendant lived on for %v", lived)
	}
}
