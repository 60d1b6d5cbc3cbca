package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestPlayServesUntilStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, stdout := io.Pipe()
	code := make(chan int)
	go func() {
		exit := run(ctx, []string{"play", "square4", "--rules", "bonus", "--listen", ":0"}, strings.NewReader(""), stdout, io.Discard)
		_ = stdout.Close()
		code <- exit
	}()
	address, _ := bufio.NewReader(printed).ReadString('\n')
	if address = strings.TrimSpace(address); !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("the address is %q", address)
	}
	response, err := http.Post(address+"api/start", "", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if body, _ := io.ReadAll(response.Body); !strings.Contains(string(body), `"rules":"bonus"`) {
		t.Errorf("the page starts with %s", body)
	}
	runKreski(t, "play", "--listen", strings.Trim(strings.TrimPrefix(address, "http:"), "/")).expect(exitUsage, "--listen names another address")
	if stop(); <-code != exitDone {
		t.Error("Ctrl-C does not end play cleanly")
	}
}

func TestPlayAddresses(t *testing.T) {
	for given, want := range map[string]string{
		"9000": "127.0.0.1 9000", ":9000": "127.0.0.1 9000", "localhost": "localhost 8178", "[::1]:9000": "::1 9000", "0.0.0.0:9000": "0.0.0.0 9000",
	} {
		if host, port := splitAddress(given); host+" "+port != want {
			t.Errorf("%q is %s and %s, want %s", given, host, port, want)
		}
	}
	if byDefault := newPlayCommand().Flag("listen").DefValue; byDefault != "127.0.0.1:8178" {
		t.Errorf("the default address is %s", byDefault)
	}
}

func TestPlayRefusesAnIllegalGame(t *testing.T) {
	runKreskiWithInput(t, "(3,3)\n(4,4) - 0\n", "play", "-", "--listen", "0").expect(exitUsage, "move 1")
}
