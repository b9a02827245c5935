package pictures

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/dodbench/internal/plumbing/must"
)

func TestTheGuardIsPreemptedTwice(t *testing.T) {
	data := must.Get(behaviorTree())
	var got strings.Builder
	for _, step := range data.Steps {
		switch step.Event {
		case "tick", "halt":
			fmt.Fprintf(&got, "%s:%.1s ", data.Nodes[step.Node].Type, step.Result)
		case "end":
			fmt.Fprintln(&got, step.Result)
		}
	}
	const want = `Hurt:F Enemy:F Walk:R RUNNING
Hurt:F Enemy:F Walk:S Look:R RUNNING
Hurt:F Enemy:S Aim:R Look:H RUNNING
Hurt:F Enemy:S Aim:S Fire:R RUNNING
Hurt:S Flee:R Fire:H RUNNING
Hurt:S Flee:S SUCCESS
Hurt:F Enemy:F Walk:R RUNNING
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}

func TestStepperShowsEveryStep(t *testing.T) {
	page := open(t, nil, "behavior-tree")
	page.Focus(".picture")
	data := must.Get(behaviorTree())
	for i, step := range data.Steps {
		expectText(t, page, ".pic-caption", step.Caption)
		want := strings.NewReplacer("true", "1", "false", "0").Replace(fmt.Sprint(step.Running))
		if got := fmt.Sprint(eval[[]string](page, `[...document.querySelectorAll(".pic-bit")].map((bit) => bit.textContent)`)); got != want {
			t.Errorf("step %d shows the bits %s, want %s", i, got, want)
		}
		if step.Event == "tick" || step.Event == "halt" {
			expectText(t, page, ".pic-entry.pic-current[data-result="+step.Result+"] b", fmt.Sprint(step.Node))
		}
		if step.Event == "halt" {
			look(t, page, fmt.Sprint("tree-", i))
		}
		page.Press(kb.ArrowRight)
	}
	page.Press(kb.Home, kb.ArrowDown, kb.ArrowDown)
	expectText(t, page, ".pic-caption", "Tick 2 ends with RUNNING. All that the tree remembers of this guard is bit 11, for Look.")
	expectText(t, page, ".pic-doing", "runs Look")
}
