package sheet

import (
	"bytes"
	"fmt"
	"mime"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// Decode reads a text file as a browser would: by its byte order mark, or else as UTF-8 or Windows-1252.
func Decode(data []byte) string {
	text, _ := decode(data, "")
	return text
}

// decode also returns the encoding's name. The label may be empty.
func decode(data []byte, label string) (text, name string) {
	// The library is made for streams and sees one kilobyte, so it is shown the file from where ASCII ends, and a line's end.
	telling := bytes.TrimLeftFunc(data, func(r rune) bool { return r < utf8.RuneSelf })
	contentType := mime.FormatMediaType("text/plain", map[string]string{"charset": label})
	encoding, name, _ := charset.DetermineEncoding(slices.Concat(telling, []byte("\n")), contentType)
	decoded, _ := encoding.NewDecoder().Bytes(data) // it replaces what is invalid
	return strings.TrimRight(strings.TrimLeft(string(decoded), ByteOrderMark), "\x1a"), name
}

// decodeWhole refuses a file that has lost characters in decoding.
func decodeWhole(data []byte, label string) (text, name string, err error) {
	if known, _ := charset.Lookup(label); known == nil && label != "" {
		return "", "", fmt.Errorf("no encoding is called %q; give a label such as utf-8, windows-1251 or shift_jis", label)
	}
	text, name = decode(data, label)
	lost := strings.IndexRune(text, utf8.RuneError)
	writtenSo := utf8.Valid(data) && bytes.ContainsRune(data, utf8.RuneError)
	if lost >= 0 && !writtenSo {
		return "", "", fmt.Errorf("line %d is not valid %s; name the file's encoding", lineAt(text, lost), name)
	}
	if zero := strings.IndexByte(text, 0); zero >= 0 {
		return "", "", fmt.Errorf("line %d holds a zero byte when read as %s; name the file's encoding, such as utf-16le, "+
			"or save the table as CSV", lineAt(text, zero), name)
	}
	return text, name, nil
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }
