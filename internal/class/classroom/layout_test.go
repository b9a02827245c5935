//go:build slow

package classroom

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/testutil/browsertest"
)

// checkFit requires that the slide shows all it has, without much shrinking.
func checkFit(t *testing.T, page *browsertest.Page, name string) {
	t.Helper()
	var problem string
	page.Eval(`(() => {
		dispatchEvent(new Event("resize"));
		const step = document.querySelector(".current"), room = step.getBoundingClientRect();
		const outside = (box) => box.width > 0 && (box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > room.bottom + 1);
		const clipped = [...step.querySelectorAll("*:not(svg *)")].find((e) => e.checkVisibility() && outside(e.getBoundingClientRect()) ||
			e.matches(".scroll, pre") && e.scrollWidth > e.clientWidth + 1);
		const fit = step.style.getPropertyValue("--fit");
		return clipped ? "it clips " + clipped.outerHTML.slice(0, 80) : fit < 0.84 ? "it had to shrink to " + fit : "";
	})()`, &problem)
	if problem != "" {
		t.Errorf("%s: %s", name, problem)
	}
	page.Screenshot(name)
}

func TestEveryDemoFitsWithThisMachineBesideIt(t *testing.T) {
	address := start(t, func(context.Context, suite.Plan, func(int, string)) (*rundir.Run, error) { return referenceRun() })
	site, _ := servedSite()
	page := browsertest.Open(t, address, browsertest.Projector)
	for _, id := range slices.Sorted(maps.Keys(site.Demos)) {
		if site.Files[id+".html"] != nil { // the first of its lesson
			page.Go(address + "/" + id + ".html#slide-run")
			page.Press("r")
			page.Wait(`document.querySelector("#run .measured") != null`)
			checkFit(t, page, id+"-measured")
		}
	}
}

func TestEverySlideFitsAndNoPageScrollsSideways(t *testing.T) {
	address := start(t, nil)
	site, _ := servedSite()
	page := browsertest.Open(t, address, browsertest.Phone)
	for _, file := range slices.Sorted(maps.Keys(site.Files)) {
		name, ok := strings.CutSuffix(file, ".html")
		if !ok {
			continue
		}
		page.Resize(browsertest.Phone)
		page.Go(address + "/" + file)
		page.FullScreenshot(name + "-phone")
		var width, slides int64
		page.Eval(`document.querySelectorAll("details").forEach((d) => d.open = true), document.documentElement.scrollWidth`, &width)
		if width > browsertest.Phone.Width {
			t.Errorf("%s is %d pixels wide on a phone", name, width)
		}
		page.Eval(`document.querySelector("#present") ? document.querySelectorAll(".step").length : 0`, &slides)
		for _, size := range []browsertest.Size{browsertest.Projector, browsertest.Hall} {
			if slides > 0 {
				page.Resize(size)
			}
			for slide := int64(1); slide <= slides; slide++ {
				page.Eval(fmt.Sprintf(`location.hash = "#slide-%d"; dispatchEvent(new Event("hashchange"))`, slide), nil)
				checkFit(t, page, fmt.Sprintf("%s-%d-%02d", name, size.Width, slide))
			}
		}
	}
}
