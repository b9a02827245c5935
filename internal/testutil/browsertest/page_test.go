package browsertest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/dodbench/internal/testutil/filetest"
)

func TestMain(m *testing.M) { Main(m) }

const head = `<!doctype html><link rel="icon" href="data:,">`

func TestUsingAFile(t *testing.T) {
	dir := t.TempDir()
	t.Setenv(ScreenshotsSetting, dir)
	file := filepath.Join(dir, "a page #1.html")
	html := head + `<button onclick="this.append('  clicked')" onkeydown="this.append(' ', event.key)">was</button>`
	filetest.Write(t, file, html)
	page := Open(t, FileURL(file), Phone)
	page.Click("button")
	page.Press(kb.ArrowRight, "x")
	if got := page.Text("button"); got != "was clicked ArrowRight x" {
		t.Errorf("the button says %q", got)
	}
	var width int64
	if page.Eval("innerWidth", &width); width != Phone.Width {
		t.Errorf("the page is %d pixels wide", width)
	}
	page.ReduceMotion()
	page.Wait(`matchMedia("(prefers-reduced-motion)").matches`)
	page.Screenshot("phone")
	if _, err := os.Stat(filepath.Join(dir, "phone.png")); err != nil {
		t.Error(err)
	}
}

func TestProblems(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request reached another site") }))
	defer other.Close()
	pages := map[string]string{
		"logged":                  `<script>console.error("logged")</script>`,
		"thrown":                  `<script>throw new Error("thrown")</script>`,
		"404":                     `<img src="/missing">`,
		"left the site":           `<img src="` + other.URL + `">`,
		"Content Security Policy": `<meta http-equiv="Content-Security-Policy" content="style-src 'self'"><p style="color: red">`,
		"fine":                    `<script>console.log("fine")</script>`,
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if html, ok := pages[r.URL.Path[1:]]; ok {
			fmt.Fprint(w, head, html)
		} else {
			http.NotFound(w, r)
		}
	}))
	defer site.Close()
	page := Open(t, site.URL+"/fine", Projector)
	for want := range pages {
		page.Go(site.URL + "/" + want)
		if got := strings.Join(page.Problems(), "\n"); strings.Contains(got, want) == (want == "fine") {
			t.Errorf("the page %q has the problems %q", want, got)
		}
	}
}
