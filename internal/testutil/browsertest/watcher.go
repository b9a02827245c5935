package browsertest

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A watcher collects what goes wrong in a tab, and stops the requests that would leave its site.
type watcher struct {
	mu       sync.Mutex
	site     string
	problems []string
}

func (w *watcher) watch(tab context.Context) error {
	if err := chromedp.Listen(tab, func(event any) { w.see(tab, event) }); err != nil {
		return err
	}
	_, err := chromedp.Call(tab, fetch.Enable, fetch.EnableParams{})
	return err
}

// see runs in the tab's event loop, so it must not wait for a command.
func (w *watcher) see(tab context.Context, event any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		w.problems = append(w.problems, (&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error())
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" || e.Type == "assert" {
			words := []string{"console." + string(e.Type)}
			for _, arg := range e.Args {
				words = append(words, cmp.Or(arg.Description, string(arg.Value)))
			}
			w.problems = append(w.problems, strings.Join(words, " "))
		}
	case *log.EventEntryAdded: // failed loads, and what the content security policy forbade
		if e.Entry.Level == "error" {
			w.problems = append(w.problems, e.Entry.Text+" "+e.Entry.URL)
		}
	case *fetch.EventRequestPaused:
		own := siteOf(e.Request.URL) == w.site
		if !own {
			w.problems = append(w.problems, "a request left the site: "+e.Request.URL)
		}
		go release(tab, e.RequestID, own)
	}
}

// release lets a request go on, or fails it. An error means that the page no longer wants it.
func release(tab context.Context, id fetch.RequestID, allowed bool) {
	if allowed {
		_, _ = chromedp.Call(tab, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: id})
	} else {
		_, _ = chromedp.Call(tab, fetch.FailRequest, fetch.FailRequestParams{RequestID: id, ErrorReason: network.ErrorReasonBlockedByClient})
	}
}

func (w *watcher) setSite(site string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.site = site
}

func (w *watcher) take() (problems []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	problems, w.problems = w.problems, nil
	return problems
}
