// Package browsertest lets tests use pages in headless Chromium. A page fails its
// test if it logs an error, throws, or asks for anything outside its own site.
package browsertest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// The environment variables that the package reads.
const (
	ProgramSetting     = "DODBENCH_CHROMIUM"    // the browser, if it is not on the PATH
	ScreenshotsSetting = "DODBENCH_SCREENSHOTS" // a folder for screenshots; without it none are taken
)

// patience bounds every wait. It is long because the machine may be busy.
const patience = 2 * time.Minute

// shared is the browser of this test binary.
var shared struct {
	inMain bool
	once   sync.Once
	ctx    context.Context
	stop   func()
	err    error
}

// Main is the TestMain of a package that opens pages. It ends their browser.
func Main(m *testing.M) {
	shared.inMain = true
	m.Run()
	if shared.stop != nil {
		shared.stop()
	}
}

// browser starts the browser on first use, and skips the test if there is none.
func browser(t testing.TB) context.Context {
	t.Helper()
	if !shared.inMain {
		t.Fatal("call browsertest.Main from TestMain, or the browser would outlive the tests")
	}
	program := findProgram()
	if program == "" {
		t.Skipf("there is no Chromium on the PATH or in %s", ProgramSetting)
	}
	shared.once.Do(func() { shared.ctx, shared.stop, shared.err = start(program) })
	if shared.err != nil {
		t.Fatalf("starting %s: %v", program, shared.err)
	}
	return shared.ctx
}

func findProgram() string {
	if program := os.Getenv(ProgramSetting); program != "" {
		return program
	}
	// Ubuntu's AppArmor lets Chrome make its sandbox, and not a Chromium that was only unpacked, as on GitHub's runners.
	for _, name := range []string{"google-chrome", "chromium", "chromium-browser", "chrome"} {
		if program, err := exec.LookPath(name); err == nil {
			return program
		}
	}
	return ""
}

func start(program string) (context.Context, func(), error) {
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to sandbox root
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopBrowser := chromedp.NewContext(allocator)
	return ctx, func() { stopBrowser(); stopAllocator() }, chromedp.Do(ctx)
}

// FileURL returns the address of a file with an absolute path.
func FileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// siteOf returns the scheme and host of an address. All files are one site.
func siteOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return fmt.Sprintf("%s://%s", u.Scheme, u.Host)
}
