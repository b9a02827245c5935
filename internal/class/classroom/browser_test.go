package classroom

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/dodbench/internal/bench/rundir"
	"example.com/dodbench/internal/suite"
	"example.com/dodbench/internal/testutil/browsertest"
)

// at waits until the page presents the slide with this address, and no other.
func at(page *browsertest.Page, address string) {
	page.Wait(fmt.Sprintf(`location.href.endsWith(%q) && document.readyState == "complete" &&
		[...document.querySelectorAll(".step")].filter(s => s.checkVisibility()).length == 1 &&
		document.querySelectorAll(".step")[location.hash.slice(7) - 1].checkVisibility()`, address))
}

func TestPresentingByKeyboard(t *testing.T) {
	address := start(t, nil)
	page := browsertest.Open(t, address+"/02-columns.html", browsertest.Projector)
	const answerShows = `document.querySelector("#predict .answer p").checkVisibility()`
	page.Press(kb.ArrowRight)
	page.Wait(`!location.hash && !` + answerShows)
	for _, c := range []struct {
		key   string
		slide int
	}{{"p", 1}, {kb.ArrowRight, 2}, {" ", 3}, {kb.PageDown, 4}, {kb.ArrowLeft, 3}, {kb.ArrowUp, 2}, {kb.ArrowDown, 3}, {kb.End, 9}, {kb.PageUp, 8}, {kb.Home, 1}, {" ", 2}} {
		page.Press(c.key)
		at(page, fmt.Sprint("02-columns.html#slide-", c.slide))
	}
	page.Wait("!" + answerShows)
	page.Press("a")
	page.Wait(answerShows)

	page.Click("#forward")
	at(page, "#slide-3")
	page.Eval(`window.stale = true; location.reload()`, nil)
	page.Wait(`!window.stale`)
	at(page, "02-columns.html#slide-3")

	page.Press(kb.End, kb.PageDown)
	at(page, "03-defense-of-oop.html#slide-1")
	page.Press(kb.PageUp)
	at(page, "02-columns.html#slide-9")

	page.Eval(`location.hash = "#slide-watch"`, nil)
	at(page, "#slide-5")
	page.Focus(".picture")
	page.Press(kb.ArrowRight, " ", kb.PageUp) // the picture keeps the first two
	at(page, "#slide-4")

	page.Press(kb.Escape)
	page.Wait(`location.hash == "#code" && document.querySelector("#predict").checkVisibility() &&
		Math.abs(document.querySelector("#code").getBoundingClientRect().top) < 2`)
	page.Press("p")
	at(page, "#slide-4")
}

func TestTheRunButton(t *testing.T) {
	outcomes := make(chan error, 1)
	address := start(t, func(ctx context.Context, _ suite.Plan, progress func(int, string)) (*rundir.Run, error) {
		progress(40, "round 4")
		select {
		case err := <-outcomes:
			run, _ := referenceRun()
			return run, err
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	})
	page := browsertest.Open(t, address+"/02-columns.html#slide-run", browsertest.Projector)
	const status, waiting = `document.querySelector("#run [role=status]").textContent`, `document.querySelector("#run progress:not([hidden])")?.value == 40`
	page.Click("#run .run button")
	page.Wait(waiting + " && " + status + ` == "round 4"`)
	outcomes <- errors.New("no <go> here")
	page.Wait(status + ` == "Nothing was measured: no <go> here"`)

	page.Press("r")
	page.Wait(waiting)
	outcomes <- nil
	page.Wait(`document.querySelectorAll("#run td.here .bar").length == 4 && document.querySelectorAll("#run td.time").length == 8`)
	if got := page.Text("#run .agreement"); !strings.Contains(got, "the same verdict") {
		t.Errorf("a run beside itself gives %q", got)
	}
	page.Press(" ")
	at(page, "#slide-4")
}

func TestTheExportWorksFromAFolderAndUnderAPrefix(t *testing.T) {
	site, err := buildSite("")
	dir := filepath.Join(t.TempDir(), "a site #1")
	if err := errors.Join(err, site.Export(dir)); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.StripPrefix("/courses/dod", http.FileServer(http.Dir(dir))))
	t.Cleanup(server.Close)
	for _, home := range []string{browsertest.FileURL(filepath.Join(dir, "index.html")), server.URL + "/courses/dod/"} {
		page := browsertest.Open(t, home, browsertest.Projector)
		page.Click(`.cards a[href^="04"]`)
		page.Wait(`document.querySelector("#present")?.checkVisibility() && document.readyState == "complete"`)
		page.Wait(`!document.querySelector(".run") && [...document.images].every(i => i.naturalWidth > 0)`)
		if got := page.Text("#run .static"); !strings.Contains(got, "no run button") {
			t.Errorf("in place of the button: %q", got)
		}
		page.Click("#present")
		page.Press(kb.End, " ")
		at(page, "05-tables.html#slide-1")
	}
}
