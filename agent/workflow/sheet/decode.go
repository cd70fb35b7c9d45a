package sheet

import (
	"bytes"
	"cmp"
	"mime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet/consts"
	"github.com/wlynxg/chardet/probe"
	"golang.org/x/net/html/charset"

	"errand/internal/failure"
)

// Decode reads a text file by its byte order mark, or else as UTF-16, UTF-8 or Windows-1252.
func Decode(data []byte) string {
	text, _ := decode(data, "")
	return text
}

// decode also returns the encoding's name. The label may be empty.
func decode(data []byte, label string) (text, name string) {
	// The library sees one kilobyte and would believe a <meta> in a cell, so it is shown from where ASCII ends up to any tag.
	telling, _, _ := bytes.Cut(bytes.TrimLeftFunc(data, func(r rune) bool { return r < utf8.RuneSelf }), []byte("<"))
	contentType := mime.FormatMediaType("text/plain", map[string]string{"charset": cmp.Or(label, unmarkedUTF16(data))})
	encoding, name, _ := charset.DetermineEncoding(slices.Concat(telling, []byte("\n")), contentType)
	decoded, _ := encoding.NewDecoder().Bytes(data) // it replaces what is invalid
	return strings.TrimRight(strings.TrimLeft(string(decoded), ByteOrderMark), "\x1a"), name
}

// unmarkedUTF16 returns its label or "". The web's rules, which charset follows, know UTF-16 only by its mark.
func unmarkedUTF16(data []byte) string {
	wide := probe.NewUTF1632Probe()
	wide.ExpectedRatio = 0.25 // of characters that are Latin, digits or separators
	if wide.Feed(data[:min(len(data), 200)]) != consts.FoundItProbingState {
		return ""
	}
	return wide.CharSetName()
}

// decodeWhole refuses a file that has lost characters in decoding.
func decodeWhole(data []byte, label string) (text, name string, err error) {
	if known, _ := charset.Lookup(label); known == nil && label != "" {
		return "", "", noSuchEncoding.New("name", failure.Quoted(label))
	}
	text, name = decode(data, label)
	lost := strings.IndexRune(text, utf8.RuneError)
	writtenSo := utf8.Valid(data) && bytes.ContainsRune(data, utf8.RuneError)
	if lost >= 0 && !writtenSo {
		return "", "", wrongEncoding.New("line", lineAt(text, lost), "encoding", name)
	}
	if zero := strings.IndexByte(text, 0); zero >= 0 {
		return "", "", zeroByte.New("line", lineAt(text, zero), "encoding", name)
	}
	return text, name, nil
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }
