package play

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"kreski/engine/check"
	"kreski/model"
	"kreski/model/gamefile"
)

// These tests play from the cross, whose top edge runs from (3,0) to (6,0). A dot
// at (2,0) fits one line. A dot at (4,3) and then one at (5,3) make room for two.

func TestPlayChooseAndUndo(t *testing.T) {
	b := serve(t, cross()).visit().expect("#score", "0", "#open-count", "28").shoot("start")
	b.click(4, 4).expect("#score", "0", "#message", "A dot there completes no line.")
	b.click(2, 0).expect("#score", "1", "#dots text", "1")
	b.click(4, 3).expect("#score", "2")

	b.click(3, 4).click(6, 4).click(6, 5).expect("#score", "4").expectCount("#options button", 2).expectCount("#overlay .chosen", 1)
	b.shoot("choice").press("#dismiss").expectCount("#chooser", 0).expect("#score", "4")
	// Pointing along a line on the board chooses it.
	b.click(6, 5).click(6, 9).expect("#score", "5")
	if last := b.lastLine(); last != "6,5,1" {
		t.Errorf("the line drawn is %s, not the one pointed at", last)
	}
	b.press("#undo").drawLine(6, 5, "vertical from (6,4)").expect("#score", "5")
	if last := b.lastLine(); last != "6,4,1" {
		t.Errorf("the line drawn is %s, not the one picked", last)
	}

	b.press("#undo").press("#undo").expect("#score", "3", "#step", "3 / 5").press("#redo").expect("#score", "4")
	b.MustElement("#slider").MustFocus()
	b.keys(input.Home).expect("#score", "0").expectCount("#offers circle", 0)
	b.press("#show-moves").expectCount("#offers path", 28).shoot("all moves")
	b.press("#slider").expect("#score", "3").expectCount("#dots circle", 39)
	b.pick("#variant", "4D").expect("#score", "0", "#open-count", "40").expectCount("#dots circle", 24)
}

func (b tab) lastLine() string {
	return b.MustEval(`async () => String((await import("./session.js")).session.view.lines.at(-1).line)`).Str()
}

func (b tab) score() int {
	score, _ := strconv.Atoi(b.text("#score"))
	return score
}

func TestKeyboard(t *testing.T) {
	b := serve(t, cross()).visit()
	b.keys('n', input.Enter).expect("#score", "1") // (3,-1)
	b.keys(input.ArrowDown, input.ArrowLeft, input.Space).expect("#score", "2", "#spoken", "(2,0): empty, 1 move")
	b.keys('u', 'u', 'r').expect("#step", "1 / 2")

	b.open("row.txt", []byte("####.####\n")).keys('n', 'n', input.Enter).expectCount("#options button", 5)
	b.keys(input.Escape).expectCount("#chooser", 0).keys(input.Enter, input.ArrowRight, input.ArrowRight, input.Enter)
	if last := b.lastLine(); last != "2,0,0" {
		t.Errorf("the arrows chose %s", last)
	}
	if last := b.keys('u', input.Enter, '5').lastLine(); last != "4,0,0" {
		t.Errorf("the key 5 chose %s", last)
	}
	b.press("#help").expectCount("#help-dialog", 1).shoot("help").keys('u', input.Escape).expect("#score", "1")
}

func TestHintAndFinish(t *testing.T) {
	b := serve(t, cross()).visit().click(2, 0)
	b.press("#hint").await("#message", "leads to a game of").expectCount("#overlay .chosen", 1).expect("#score", "1").shoot("hint")
	b.press("#message-action").expect("#score", "2")

	b.pick("#finish-time", "300").press("#finish").await("#search-text", "Best").shoot("searching")
	b.press("#search-cancel").until(`document.querySelector("#search-running").hidden`).settle().expect("#score", "2")
	b.press("#finish").await("#search-text", "Best").press("#search-keep").await("#message", "The search reached")
	if b.expect("#open-count", "0").shoot("finished").score() < 40 {
		t.Errorf("the search ended the game at %d lines", b.score())
	}
	if last := b.press("#message-action").expect("#score", "2").press("#undo").lastLine(); last != "2,0,0" {
		t.Errorf("the search changed the first move to %s", last)
	}
}

func TestBonusDot(t *testing.T) {
	b := serve(t, cross()).visit().open("bonus.yaml", []byte("rules: bonus\ngrid: |\n  #####\n  .....\n  ###..\n"))
	b.click(4, 2).expect("#score", "0", "#rack-count", "0")
	b.click(2, 0).expect("#score", "1", "#rack-count", "1").expectCount("#rack-dots i", 1)
	b.press("#show-moves").shoot("rack").click(4, 2).expect("#score", "2", "#rack-count", "0").expectCount("#dots .bonus", 1).shoot("bonus")

	// A rack of four pays for a line that meets no dot.
	b.open("rows.yaml", []byte("rules: bonus\ngrid: |\n  #################\n"))
	for x := 1; x < 17; x += 4 {
		if b.click(x, 0); x < 13 {
			b.keys('1')
		}
	}
	b.expect("#rack-count", "4", "#open-count", "∞").click(8, 5).expectCount("#options button", 20).shoot("anywhere")
	b.keys('1').expect("#score", "5", "#rack-count", "0")
}

func TestBorrowing(t *testing.T) {
	b := serve(t, cross()).visit().pick("#rules", "borrow").expect("#dot-count", "36", "#budget-left", "0")
	b.click(4, 4).expect("#dot-count", "37", "#score", "0", "#budget-left", "-1").await("#message", "Over the budget")
	b.click(4, 4).click(2, 0).expect("#dot-count", "37", "#score", "1", "#budget-left", "0").press("#show-moves").shoot("borrow")
	b.press("#undo").expect("#score", "0").press("#redo").reload().expect("#score", "1")
	b.pick("#budget", "16").press("#clear").expect("#budget-left", "16")
	b.press("#hint").await("#message", "pink dots").shoot("borrow hint").press("#message-action")
	if left := b.text("#budget-left"); b.score() < 20 || strings.HasPrefix(left, "-") {
		t.Errorf("the search drew %d lines, with %s of the budget left", b.score(), left)
	}
}

func TestEditAndAssessALayout(t *testing.T) {
	b := serve(t, cross()).visit().pick("#start", "square4").press("#edit").expect("#dot-count", "16", "#first-count", "20")
	b.click(1, 1).click(2, 1).click(1, 2).click(2, 2).expect("#dot-count", "12", "#first-count", "8")
	b.press("#undo").expect("#dot-count", "13").press("#redo").reload().press("#show-moves")
	b.press("#assess").await("#assess-text", "Solved").expect("#interval", "7 ≤ best ≤ 7").shoot("assessed")
	// An interval goes when its start does.
	b.click(1, 1).expectCount("#interval", 0).press("#undo").press("#play-layout").expect("#open-count", "8")
	b.press("#assess").await("#assess-text", "Solved").press("#assess-game").expect("#score", "7").expectCount("#interval", 1)

	b.pick("#start", "cross").pick("#assess-time", "600").press("#assess")
	b.until(`parseInt(document.querySelector("#interval").textContent) > 60`).expectCount("#assess-progress", 1).shoot("assessing")
	b.click(2, 0).expect("#score", "1").press("#assess-stop").until(`!document.querySelector("#assess-game").hidden`).shoot("stopped")
}

func TestOpenAndSave(t *testing.T) {
	game := longGame(t)
	game.Notes = model.Notes{Title: `<script>alert(1)</script><img src=x> ) show`, Author: "A. Player"}
	b := serve(t, cross()).visit()
	for _, format := range []gamefile.Format{gamefile.Pentasol, gamefile.MSR, gamefile.CompactMSR, gamefile.Native} {
		var file bytes.Buffer
		if err := gamefile.Write(&file, game, format); err != nil {
			t.Fatal(err)
		}
		b.open("in."+string(format), file.Bytes()).expect("#score", strconv.Itoa(game.Score())).shoot("opened").press("#save").shoot("save")
		if saved := b.download(`[data-save="` + string(format) + `"]`); !bytes.Equal(saved, file.Bytes()) {
			t.Errorf("%s comes back changed:\n%s", format, saved)
		}
		b.keys(input.Escape)
	}
	if svg := b.press("#save").download(`[data-picture="svg"]`); !bytes.Contains(svg, []byte("&lt;script&gt;")) {
		t.Errorf("the SVG lacks the title: %.300s", svg)
	}
	b.keys(input.Escape).press("#games").expectCount("#game-list li", 4).expect("#game-list b", game.Notes.Title)
	b.expectCount("#game-list img", 0).shoot("games").keys(input.Escape)

	game.Moves[3] = game.Moves[2]
	var illegal bytes.Buffer
	if err := gamefile.Write(&illegal, game, gamefile.Pentasol); err != nil || check.Game(game) == nil {
		t.Fatal("the test needs an illegal game:", err)
	}
	b.open("bad.psol", illegal.Bytes()).await("#message.error", "move 4").expect("#score", strconv.Itoa(game.Score())).shoot("error")
	b.pick("#start", "square4").press("#save").press(`[data-save="psol"]`).await("#save-message", "cross")
}

func TestReloadAndRestart(t *testing.T) {
	s := serve(t, cross())
	b := s.visit().click(2, 0).click(4, 3).click(3, 4).press("#undo")
	b.reload().expect("#step", "2 / 3")

	s.Close()
	b.press("#redo").await("#message", "does not answer").expect("#score", "2")
	s.start(s.Listener.Addr().String(), model.Game{Start: []model.Point{{}}})
	b.press("#redo").expect("#score", "3").reload().expect("#score", "3")

	b.MustClose()
	b = s.visit().expect("#score", "0").await("#message", "3 lines").press("#message-action").expect("#score", "3")
	b.MustEval(`() => sessionStorage.setItem("kreski.tab", '{"version":1,"record":{"kind":"game"}}')`)
	b.reload().expect("#score", "0").await("#message", "3 lines")
}

func TestWhatVersion1KeptStillOpens(t *testing.T) {
	entries, err := os.ReadFile("testdata/shelf-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	b := serve(t, cross()).visit()
	b.MustEval(`(text) => JSON.parse(text).forEach((entry) => localStorage.setItem("kreski.game." + entry.id, JSON.stringify(entry)))`, string(entries))
	open := func(title string) tab {
		b.press("#games").MustElementR("#game-list li", title).MustElement("button").MustClick()
		return b.settle()
	}
	open("A game").expect("#step", "1 / 2").press("#redo").expect("#score", "2")
	open("A drawing").expect("#score", "1", "#dot-count", "5", "#budget-left", "3")
	open("A layout").expect("#dot-count", "4", "#first-count", "2").press("#undo").expect("#dot-count", "3")
}

func TestAnotherLineOfPlayLosesNothing(t *testing.T) {
	game := longGame(t)
	game.Notes.Author = "A. Player"
	b := serve(t, game).visit().keys(input.Home).click(9, 2).expect("#step", "1 / 1").press("#games")
	b.expectCount("#game-list li", 2).await("#game-list", strconv.Itoa(game.Score())+" lines").keys(input.Escape)
	if saved := b.press("#save").download(`[data-save="game"]`); bytes.Contains(saved, []byte("A. Player")) {
		t.Errorf("the new game is credited to the old one's author:\n%s", saved)
	}
}

func TestTwoTabs(t *testing.T) {
	s := serve(t, cross())
	first := s.visit().click(2, 0)
	// Both now hold the same stored game, and each goes its own way.
	second := s.visit().expect("#score", "0").press("#message-action").click(4, 3).click(3, 4).expect("#score", "3")
	first.MustActivate()
	first.expect("#score", "1").click(3, -1).reload().expect("#score", "2")
	second.MustActivate()
	second.reload().expect("#score", "3").press("#games").expectCount("#game-list li", 2)
}

func TestPhoneAndDark(t *testing.T) {
	b := serve(t, longGame(t)).visit()
	ground := func() string { return b.MustEval(`() => getComputedStyle(document.body).backgroundColor`).Str() }
	light := ground()
	dark := proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}}
	if err := dark.Call(b); err != nil || ground() == light {
		t.Errorf("the page stays %s when the system is dark (%v)", light, err)
	}
	b.shoot("dark").MustSetViewport(360, 740, 2, true)
	if err := (proto.EmulationSetTouchEmulationEnabled{Enabled: true}).Call(b); err != nil {
		t.Fatal(err)
	}
	if b.shoot("phone dark").press("#theme").reload(); ground() != light {
		t.Error("the switch to light does not outlast a reload")
	}
	if width := b.MustEval(`() => document.documentElement.scrollWidth`).Int(); width > 360 {
		t.Errorf("the page is %d pixels wide on a screen of 360", width)
	}

	b.open("row.txt", []byte("####.####\n")).press("#zoom-in").press("#zoom-out")
	tap := func(x, y float64) tab { b.Touch.MustTap(x, y); return b.settle() }
	tap(b.onScreen(4, 0)).expectCount("#options button", 5)
	tap(b.placeOf("#options button:nth-child(2)")).expect("#score", "0").shoot("phone choice")
	if last := tap(b.placeOf("#choose")).lastLine(); last != "1,0,0" {
		t.Errorf("the taps chose %s", last)
	}
}
