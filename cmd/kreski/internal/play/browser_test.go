package play

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"kreski/internal/testenv"
)

// patience is how long a test waits for anything. It only matters when the test fails.
const patience = time.Minute

// browser is one process for all the tests. Each test has a server of its own,
// and so an origin and storage of its own.
type browser struct {
	name string
	// programs are what it needs on PATH.
	programs []string
	launch   func(*browser) error

	once    sync.Once
	err     error
	folder  string
	process *exec.Cmd
	// quit asks the process to end, with all that it has started.
	quit func()
	*bidi
	// spare names a tab that no test is using.
	spare string
}

var (
	chromium = &browser{name: "chromium", programs: []string{"chromium", "chromedriver"}, launch: launchChromium}
	firefox  = &browser{name: "firefox", programs: []string{"firefox-esr"}, launch: launchFirefox}
)

func TestMain(m *testing.M) {
	m.Run()
	chromium.close()
	firefox.close()
}

var everywhere = flag.Bool("everywhere", false, "run in Firefox also the tests that to save time run only in Chromium")

// inChromium runs a test of the page's own logic, in which browsers should not differ.
func inChromium(t *testing.T, test func(*testing.T, *browser)) {
	if *everywhere {
		inBrowsers(t, test)
	} else {
		t.Run(chromium.name, func(t *testing.T) { test(t, chromium) })
	}
}

// inBrowsers runs a test in each browser.
func inBrowsers(t *testing.T, test func(*testing.T, *browser)) {
	for _, br := range []*browser{chromium, firefox} {
		t.Run(br.name, func(t *testing.T) { test(t, br) })
	}
}

// The tests turn the clock of events, so whether two clicks are a double click
// does not depend on the machine's speed. What the page's policy blocks is an error.
const preload = `() => {
	window.testClock = 0;
	Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.testClock });
	addEventListener("securitypolicyviolation", (event) => console.error("blocked", event.violatedDirective));
}`

// need starts the browser, if this is its first test.
func (br *browser) need(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("browsers are left out with -short")
	}
	for _, program := range br.programs {
		_, err := exec.LookPath(program)
		testenv.Need(t, err)
	}
	if br.once.Do(func() { br.err = br.start() }); br.err != nil {
		t.Fatal(br.err)
	}
}

func (br *browser) start() (err error) {
	if br.folder, err = os.MkdirTemp("", "kreski-"+br.name); err != nil {
		return err
	}
	if err := br.launch(br); err != nil {
		return err
	}
	downloads := object{"type": "allowed", "destinationFolder": filepath.Join(br.folder, "downloads")}
	return errors.Join(
		br.call("session.subscribe", object{"events": []string{"log.entryAdded", "browsingContext.downloadEnd"}}, nil),
		br.call("script.addPreloadScript", object{"functionDeclaration": preload}, nil),
		br.call("browser.setDownloadBehavior", object{"downloadBehavior": downloads}, nil))
}

// run starts a program, and returns what the pattern captures in the first line of its output that matches.
func (br *browser) run(pattern, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "HOME="+br.folder, "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	output, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return "", err
	}
	br.process = cmd
	defer time.AfterFunc(2*patience, func() { _ = cmd.Process.Kill() }).Stop()
	var said bytes.Buffer
	for lines := bufio.NewScanner(io.TeeReader(output, &said)); lines.Scan(); {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return match[1], nil
		}
	}
	return "", fmt.Errorf("%s did not start: %s", program, &said)
}

func launchChromium(br *browser) error {
	port, err := br.run(`started successfully on port (\d+)`, "chromedriver", "--port=0")
	if err != nil {
		return err
	}
	br.quit = func() {
		if response, err := http.Get("http://127.0.0.1:" + port + "/shutdown"); err == nil {
			_ = response.Body.Close()
		}
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir=" + filepath.Join(br.folder, "profile"),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	binary, _ := exec.LookPath("chromium")
	wanted, _ := json.Marshal(object{"capabilities": object{"alwaysMatch": object{"webSocketUrl": true, "goog:chromeOptions": object{"binary": binary, "args": args}}}})
	response, err := http.Post("http://127.0.0.1:"+port+"/session", "application/json", bytes.NewReader(wanted))
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	var session struct {
		Value struct {
			Message      string
			Capabilities struct{ WebSocketURL string }
		}
	}
	if err := json.NewDecoder(response.Body).Decode(&session); err != nil || session.Value.Message != "" {
		return errors.Join(err, errors.New("chromium did not start: "+session.Value.Message))
	}
	br.bidi, err = dialBidi(context.Background(), session.Value.Capabilities.WebSocketURL)
	return err
}

func launchFirefox(br *browser) error {
	settings, err := os.ReadFile("testdata/firefox-user.js")
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(br.folder, "user.js"), settings, 0o600); err != nil {
		return err
	}
	address, err := br.run(`BiDi listening on (ws://\S+)`, "firefox-esr", "--headless", "--no-remote", "--profile", br.folder, "--remote-debugging-port=0", "about:blank")
	if err != nil {
		return err
	}
	if br.bidi, err = dialBidi(context.Background(), address+"/session"); err != nil {
		return err
	}
	br.quit = func() { _ = br.call("browser.close", object{}, nil) }
	return br.call("session.new", object{"capabilities": object{}}, nil)
}

// close waits for the process to end by itself: if it were killed, its children would live on, and write to the folder.
func (br *browser) close() {
	if br.process != nil {
		defer time.AfterFunc(patience, func() { _ = br.process.Process.Kill() }).Stop()
		if br.quit != nil {
			br.quit()
		}
		_ = br.process.Wait()
	}
	_ = os.RemoveAll(br.folder)
}
