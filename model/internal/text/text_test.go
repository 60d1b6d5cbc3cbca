package text

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
)

func asUTF16(s string, bigEndian bool) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestEncodingsGiveOneText(t *testing.T) {
	const want = "a•\n\nö\n"
	for name, saved := range map[string]string{
		"UTF-8":               want,
		"byte-order mark":     "\ufeff" + want,
		"CRLF":                "a•\r\n\r\nö\r\n",
		"CRLF twice":          "a•\r\r\n\r\r\nö\r\r\n",
		"CR":                  "a•\r\rö\r",
		"Notepad's Unicode":   asUTF16("\ufeffa•\r\n\r\nö\r\n", false),
		"big-endian":          asUTF16("\ufeff"+want, true),
		"UTF-16 with no mark": asUTF16(want, false),
		"big-endian, no mark": asUTF16(want, true),
		"UTF-32":              "\xff\xfe\x00\x00a\x00\x00\x00\x22\x20\x00\x00\n\x00\x00\x00\n\x00\x00\x00\xf6\x00\x00\x00\n\x00\x00\x00",
		"Windows-1252":        "a\x95\n\n\xf6\n\x1a",
		"from a terminal":     "\x1b[1;32ma•\x1b[0m\n```\nö\n",
	} {
		if src, err := Read(strings.NewReader(saved), "f", 1<<20); err != nil || src.Text != want {
			t.Errorf("%s: got %+v, %v", name, src, err)
		}
	}
}

func TestWhatIsNotText(t *testing.T) {
	for saved, want := range map[string]string{
		"PK\x03\x04xl/":               "save it as CSV",
		`{\rtf1\ansi ###`:             "rich text",
		"\x7fELF\x00\x00":             "not a text file",
		"\x89PNG\x00\x00":             "this is a PNG picture",
		"<svg></svg>":                 "an SVG picture that carries no game",
		"<svg><metadata id='kreski'>": "no game can be read from it",
		"\ufeff":                      "empty",
	} {
		if _, err := Read(strings.NewReader(saved), "f", 1<<20); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", saved, err, want)
		}
	}
}

func TestAFileIsNamedByItsStart(t *testing.T) {
	cutOff := func(start string) io.Reader {
		return io.MultiReader(strings.NewReader(start), iotest.ErrReader(io.ErrUnexpectedEOF))
	}
	for start, want := range map[string]string{"kreski certificate 1\n": "this is a certificate", "%PDF-1.4": "this is a PDF", "###": "cannot read f"} {
		if _, err := Read(cutOff(start), "f", 1<<20); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", start, err, want)
		}
	}
	const picture = "<svg>\n<metadata id='kreski'>a &amp; b</metadata>"
	for _, in := range []io.Reader{cutOff(picture), strings.NewReader(picture + strings.Repeat("<g/>", 100))} {
		if src, err := Read(in, "f", 100); err != nil || src.Text != "\na & b" {
			t.Errorf("a picture carries %+v, %v", src, err)
		}
	}
}

func TestInteger(t *testing.T) {
	for s, want := range map[string]int{"3": 3, "+3": 3, "−3": -3, "３": 3, "3.0": 3, "-1.200000000000000000e+01": -12, "-100000000": -1e8} {
		if got, err := Integer(s); got != want || err != nil {
			t.Errorf("%q: got %d, %v", s, got, err)
		}
	}
	for _, s := range []string{"", "3.5", "3.000", "3,0", "1.25e1", "1e99", "0x10", "3 000", "100000001", "-9223372036854775808", "99999999999999999999"} {
		if got, err := Integer(s); err == nil {
			t.Errorf("%q was read as %d", s, got)
		}
	}
}

func TestWarningsAreCapped(t *testing.T) {
	src := Source{Name: "f"}
	for line := range 1000 {
		src.Warnf(line, "doubt")
	}
	if len(src.Warnings) != maxWarnings+1 || !strings.Contains(src.Warnings[maxWarnings], "left out") {
		t.Errorf("got %q", src.Warnings)
	}
}
