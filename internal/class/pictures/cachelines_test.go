package pictures

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/dodbench/internal/class/pictures/recording"
	"example.com/dodbench/internal/plumbing/must"
	"example.com/dodbench/internal/suite/suitesource"
)

func TestViewerShowsEveryRecording(t *testing.T) {
	page := open(t, nil, "cache-lines")
	expectFit(t, page, "cache-start")
	for _, s := range must.Get(recording.All(suitesource.Files())) {
		choose(page, ".pic-scenario", s.Name)
		for _, form := range s.Forms {
			choose(page, ".pic-right .pic-form", form.Name)
			for _, steps := range []int{len(form.Steps), len(form.Steps)/2 + 1} {
				choose(page, ".pic-slider", steps)
				expectText(t, page, ".pic-right .pic-misses", fmt.Sprint(form.Misses(steps)))
			}
			if got := eval[int](page, `document.querySelectorAll(".pic-right .pic-line").length`); got != form.Lines {
				t.Errorf("%s %s shows %d lines of %d", s.Name, form.Name, got, form.Lines)
			}
			expectFit(t, page, "cache-"+s.Name+"-"+form.Name)
		}
		look(t, page, "cache-"+s.Name)
	}
}

func TestViewerCountsWastedBytes(t *testing.T) {
	page := open(t, nil, "cache-lines rockets aos soa")
	page.Focus(".picture")
	page.Press(kb.ArrowRight)
	expectText(t, page, ".pic-tally-row:nth-child(1)", "64bytes loaded768")
	expectText(t, page, ".pic-tally-row:nth-child(2)", "25%not used94%")
	page.Press(kb.End)
	expectText(t, page, ".pic-tally-row:nth-child(1)", "2,048bytes loaded1,536")
	expectText(t, page, ".pic-tally-row:nth-child(2)", "25%not used0%")
	expectText(t, page, ".pic-tally-row:nth-child(4)", "1misses0.75")

	choose(page, ".pic-right .pic-form", "soa-aligned")
	expectText(t, page, ".pic-tally-row:nth-child(2)", "25%not used94%")
	expectText(t, page, ".pic-loads", "16 loads")
}

func TestViewerStepsByAccess(t *testing.T) {
	page := open(t, nil, "cache-lines health aos dod")
	forms := must.Get(cacheLines([]string{"health", "aos", "dod"})).Scenarios[0].Forms
	left, right := forms[0], forms[len(forms)-1]
	choose(page, ".pic-grain", "access")
	page.Focus(".picture")
	for i, access := range left.Steps[0] {
		page.Press(kb.ArrowRight)
		source := left.Sources[access.Source]
		expectText(t, page, ".pic-position", fmt.Sprint("hurt creature 1 of 8, access ", i+1))
		expectText(t, page, ".pic-left .pic-code", source.Text)
		expectText(t, page, ".pic-left .pic-place", fmt.Sprint(source.File, ":", source.Line))
	}
	expectText(t, page, ".pic-right .pic-outcome", "Done with this hurt creature")
	page.Press(kb.ArrowDown)
	expectText(t, page, ".pic-left .pic-misses", fmt.Sprint(left.Misses(2)))
	expectText(t, page, ".pic-right .pic-misses", fmt.Sprint(right.Misses(2)))
	expectFit(t, page, "cache-access")
}
