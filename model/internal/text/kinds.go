package text

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
)

const (
	pictureHelp = "only an SVG picture carries its game: open that, or the file that it was drawn from"
	workbook    = "this is a workbook, a document or an archive: save it as CSV or plain text"
)

// foreignFiles are told by their first bytes.
var foreignFiles = []struct{ start, fault string }{
	{"kreski certificate", `this is a certificate, and holds neither a layout nor a game: "kreski check" verifies it`},
	{"PK\x03\x04", workbook},
	{"\xd0\xcf\x11\xe0", workbook},
	{`{\rtf`, "this is rich text: save it as plain text"},
	{"%!PS", "this is an EPS picture, and " + pictureHelp},
	{"%PDF-", "this is a PDF, and " + pictureHelp},
	{"\x89PNG", "this is a PNG picture, and " + pictureHelp},
	{"GIF8", "this is a GIF picture, and " + pictureHelp},
	{"\xff\xd8\xff", "this is a JPEG picture, and " + pictureHelp},
	{"% A TikZ picture", "this is a TikZ picture, and " + pictureHelp},
}

// refuseForeign says what a file is, if it is plainly none that we read.
func refuseForeign(data []byte) error {
	for _, f := range foreignFiles {
		if bytes.HasPrefix(data, []byte(f.start)) {
			return errors.New(f.fault)
		}
	}
	return nil
}

// pictureRow matches a row that only a text picture has: part of a line, a region's points, a plot's
// axis, or the key of a map. A picture of a layout has none, and is a grid like any other.
var pictureRow = regexp.MustCompile(`(?m)^( *([·●◆□\d][ ·●◆□\d]*)?([●◆\d][─═]+[●◆\d]|□)[ ─═·●◆□\d]*` +
	`|[ ·●◆\d]*[●◆\d][ ·●◆\d]*\n *[│║╲⋱╱⋰╳][ │║╲⋱╱⋰╳]*| +\d+┤.*|(fraction of a dot|leaves): · .*)$`)

// refuseTextPicture keeps a picture's rows from being read as a grid below a title.
func refuseTextPicture(content string) error {
	if (strings.ContainsAny(content, "─═│║╲⋱╱⋰╳□┤") || strings.Contains(content, ": · ")) && pictureRow.MatchString(content) {
		return errors.New("this is a picture in text, and " + pictureHelp)
	}
	return nil
}
