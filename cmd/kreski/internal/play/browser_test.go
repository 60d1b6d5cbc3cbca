package play

import (
	"context"
	"flag"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
	"github.com/go-rod/rod/lib/utils"

	"kreski/cmd/kreski/internal/anyfile"
	"kreski/internal/testenv"
	"kreski/model"
)

var screenshots = flag.String("screenshots", "", "a `folder` for a picture of each state of the page")

// chromium is one browser for all the tests. Each test has a server of its own,
// and so an origin and storage of its own.
var chromium struct {
	once     sync.Once
	launcher *launcher.Launcher
	browser  *rod.Browser
	err      error
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.browser != nil {
		_ = chromium.browser.Close()
		chromium.launcher.Cleanup()
	}
}

func browser(t testing.TB) *rod.Browser {
	t.Helper()
	if testing.Short() {
		t.Skip("the browser is left out with -short")
	}
	path, err := exec.LookPath("chromium")
	testenv.Need(t, err)
	chromium.once.Do(func() {
		chromium.launcher = launcher.New().Bin(path).Leakless(false).NoSandbox(os.Geteuid() == 0).
			Set("disable-gpu").Set("disable-quic").Set("disable-background-networking").Set("disable-component-update").Set("disable-sync").
			Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
		var address string
		if address, chromium.err = chromium.launcher.Launch(); chromium.err == nil {
			chromium.browser = rod.New().ControlURL(address).NoDefaultDevice()
			chromium.err = chromium.browser.Connect()
		}
	})
	if chromium.err != nil {
		t.Fatal(chromium.err)
	}
	return chromium.browser
}

// site is a server on loopback.
type site struct {
	*httptest.Server
	t testing.TB
}

func serve(t testing.TB, first model.Game) *site {
	t.Helper()
	s := &site{t: t}
	s.start("127.0.0.1:0", first)
	return s
}

func (s *site) start(address string, first model.Game) {
	s.t.Helper()
	handler, err := New(Options{First: first, Threads: 1})
	if err != nil {
		s.t.Fatal(err)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		s.t.Fatal(err)
	}
	s.Server = &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler}}
	s.Start()
	s.t.Cleanup(s.Close)
}

func cross() model.Game { return anyfile.OfLayout(model.Cross(model.Touching5)) }

// tab is the page in the browser, used as a person would: by pointer and keys.
type tab struct {
	*rod.Page
	t testing.TB
}

const patience = time.Minute

// visit opens a tab. Any error that the page logs or throws fails the test.
func (s *site) visit() tab {
	s.t.Helper()
	shared := browser(s.t)
	ctx, cancel := context.WithTimeout(context.Background(), 3*patience)
	page := shared.Context(ctx).MustPage().WithPanic(func(cause any) { s.t.Helper(); s.t.Fatal(cause) })
	page = page.Sleeper(func() utils.Sleeper { return utils.BackoffSleeper(10*time.Millisecond, 100*time.Millisecond, nil) })
	var watcher sync.WaitGroup
	watcher.Go(page.EachEvent(func(e *proto.RuntimeExceptionThrown) {
		s.t.Errorf("the page threw %s", e.ExceptionDetails.Exception.Description)
	}, func(e *proto.LogEntryAdded) {
		if e.Entry.Level == proto.LogLogEntryLevelError && e.Entry.Source != proto.LogLogEntrySourceNetwork {
			s.t.Errorf("the browser logged %s", e.Entry.Text)
		}
	}))
	s.t.Cleanup(func() {
		_ = page.Close()
		cancel()
		watcher.Wait()
	})
	page.MustSetViewport(1180, 760, 1, false).MustNavigate(s.URL)
	return tab{page, s.t}.settle()
}

// until waits for an expression to be true in the page.
func (b tab) until(expression string) tab {
	b.t.Helper()
	if err := b.Timeout(patience).Wait(rod.Eval("() => Boolean(" + expression + ")")); err != nil {
		b.t.Fatalf("waiting for %s: %v; the page says %q", expression, err, b.text("#message"))
	}
	return b
}

func (b tab) settle() tab {
	b.t.Helper()
	return b.until(`document.body?.getAttribute("aria-busy") === "false"`)
}

func (b tab) reload() tab {
	b.t.Helper()
	b.MustReload()
	return b.settle()
}

func (b tab) text(selector string) string {
	return b.MustEval(`(s) => document.querySelector(s).textContent`, selector).Str()
}

// expect asserts the texts of elements, given as selector and text in turn.
func (b tab) expect(pairs ...string) tab {
	b.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := b.text(pairs[i]); got != pairs[i+1] {
			b.t.Fatalf("%s is %q, want %q; the page says %q", pairs[i], got, pairs[i+1], b.text("#message"))
		}
	}
	return b
}

// await waits for an element to hold a phrase.
func (b tab) await(selector, phrase string) tab {
	b.t.Helper()
	return b.until(fmt.Sprintf("document.querySelector(%q).textContent.includes(%q)", selector, phrase)).settle()
}

// expectCount asserts how many elements match and are on show.
func (b tab) expectCount(selector string, want int) tab {
	b.t.Helper()
	if got := b.MustEval(`(s) => [...document.querySelectorAll(s)].filter((e) => e.checkVisibility()).length`, selector).Int(); got != want {
		b.t.Fatalf("%d of %s are on show, want %d", got, selector, want)
	}
	return b
}

// placeOf scrolls to an element, and returns its middle on the screen.
func (b tab) placeOf(selector string) (x, y float64) {
	b.t.Helper()
	place := b.MustEval(`(s) => {
		const node = document.querySelector(s);
		if (!node.checkVisibility()) throw new Error(s + " is not on show");
		node.scrollIntoView({ block: "nearest" });
		const box = node.getBoundingClientRect();
		return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
	}`, selector)
	return place.Get("x").Num(), place.Get("y").Num()
}

func (b tab) press(selector string) tab {
	b.t.Helper()
	b.Mouse.MustMoveTo(b.placeOf(selector)).MustClick(proto.InputMouseButtonLeft)
	return b.settle()
}

// onScreen returns where a grid point is.
func (b tab) onScreen(x, y int) (float64, float64) {
	place := b.MustEval(`async (p) => (await import("./frame.js")).onScreen(p).toJSON()`, []int{x, y})
	return place.Get("x").Num(), place.Get("y").Num()
}

func (b tab) click(x, y int) tab {
	b.t.Helper()
	b.Mouse.MustMoveTo(b.onScreen(x, y)).MustClick(proto.InputMouseButtonLeft)
	return b.settle()
}

// drawLine plays a line through a point where several fit, by the name that its button has.
func (b tab) drawLine(x, y int, name string) tab {
	b.t.Helper()
	return b.click(x, y).press(fmt.Sprintf("#options [aria-label^=%q]", name))
}

func (b tab) keys(keys ...input.Key) tab {
	b.t.Helper()
	for _, key := range keys {
		b.Keyboard.MustType(key)
		b.settle()
	}
	return b
}

func (b tab) pick(selector, value string) tab {
	b.t.Helper()
	b.MustEval(`(s, value) => Object.assign(document.querySelector(s), { value }).dispatchEvent(new Event("change"))`, selector, value)
	return b.settle()
}

func (b tab) open(name string, content []byte) tab {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.MustElement("#file").MustSetFiles(path)
	return b.await("#message", name)
}

// download presses a button, and returns the file that the browser saves.
func (b tab) download(selector string) []byte {
	b.t.Helper()
	folder := b.t.TempDir()
	wait := chromium.browser.Context(b.GetContext()).WaitDownload(folder)
	b.press(selector)
	data, err := os.ReadFile(filepath.Join(folder, wait().GUID))
	if err != nil {
		b.t.Fatal(err)
	}
	return data
}

// shoot keeps a screenshot, if they were asked for.
func (b tab) shoot(state string) tab {
	if *screenshots != "" {
		b.MustScreenshot(filepath.Join(*screenshots, strings.ReplaceAll(state, " ", "-")+".png"))
	}
	return b
}
