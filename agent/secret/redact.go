package secret

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"errand/internal/words"
)

const (
	shortestStump = 4  // characters of a value, before an ellipsis, that count as the value cut short
	longestStump  = 64 // of a longer value, so many are enough to tell it
)

// echo matches the ways in which a page may give a value back.
type echo struct {
	value, placeholder string
	pattern            *regexp.Regexp
	clues              []string // one is in the outline of any text that the pattern matches, and is far quicker to look for
}

func echoOf(secret Secret) echo {
	var characters []string
	for _, r := range secret.Value {
		if !unicode.IsSpace(r) {
			characters = append(characters, spellings(r))
		}
	}
	const gap = `(?:[\s\x{a0}+-]|%(?:25)?20){0,3}` // as in a card number that a page has grouped
	forms := []string{strings.Join(characters, gap)}
	if known := min(len(characters), longestStump); known > shortestStump {
		stump := `[^\s…]*`
		if known == len(characters) {
			stump = ""
		}
		for i := known - 1; i >= shortestStump; i-- {
			stump = `(?:\s?` + characters[i] + stump + `)?`
		}
		forms = append(forms, strings.Join(characters[:shortestStump], `\s?`)+stump+"…")
	}
	raw, clues := []byte(secret.Value), []string{clueTo(secret.Value)}
	for _, encoded := range []string{base64.RawStdEncoding.EncodeToString(raw), base64.RawURLEncoding.EncodeToString(raw), hex.EncodeToString(raw)} {
		forms, clues = append(forms, regexp.QuoteMeta(encoded)), append(clues, outline(encoded))
	}
	return echo{secret.Value, secret.Placeholder(), regexp.MustCompile("(?i)" + strings.Join(forms, "|")), clues}
}

// outline keeps a text's plain letters and digits, in lower case.
func outline(text string) string {
	return strings.Map(func(r rune) rune {
		if r = unicode.ToLower(r); r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, text)
}

// clueTo is the longest run of plain letters and digits in the shortest stump of a value.
func clueTo(value string) (clue string) {
	start := fmt.Sprintf("%.*s", shortestStump, strings.Join(strings.Fields(value), ""))
	for run := range strings.FieldsFuncSeq(start, func(r rune) bool { return outline(string(r)) == "" }) {
		if len(run) > len(clue) {
			clue = run
		}
	}
	return outline(clue)
}

// spellings matches a character as it is, and as addresses, HTML and JSON write it.
func spellings(r rune) string {
	percent := ""
	for _, b := range []byte(string(r)) {
		percent += fmt.Sprintf("%%(?:25)?%02x", b)
	}
	forms := []string{regexp.QuoteMeta(string(r)), percent}
	if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
		forms = append(forms, fmt.Sprintf(`&#0*%d;|&#x0*%x;|\\u%04x|\\%s`, r, r, r, forms[0]), regexp.QuoteMeta(html.EscapeString(string(r))))
	}
	if r == '"' {
		forms = append(forms, "'", "&quot;") // a reading turns the quotes inside a name into apostrophes
	}
	return "(?:" + strings.Join(forms, "|") + ")"
}

// Redact puts placeholders in the place of values, whatever their case, spacing or common encoding.
func (v Vault) Redact(text string) string {
	if len(v.echoes) == 0 {
		return text
	}
	outlined := outline(text)
	if strings.Contains(text, "%") {
		outlined += " " + outline(words.Unescape(words.Unescape(text)))
	}
	for _, echo := range v.echoes {
		if !slices.ContainsFunc(echo.clues, func(clue string) bool { return strings.Contains(outlined, clue) }) {
			continue
		}
		var redacted strings.Builder
		from := 0
		for _, at := range placeholder.FindAllStringIndex(text, -1) {
			if v.knows(text[at[0]:at[1]]) { // a name may hold a value, such as "password"
				redacted.WriteString(echo.pattern.ReplaceAllLiteralString(text[from:at[0]], echo.placeholder) + text[at[0]:at[1]])
				from = at[1]
			}
		}
		text = redacted.String() + echo.pattern.ReplaceAllLiteralString(text[from:], echo.placeholder)
	}
	return text
}

// RedactAll redacts, in place, every plain string that a pointer leads to, so that no field can be forgotten.
func (v Vault) RedactAll(pointer any) {
	if len(v.echoes) > 0 {
		v.redactValue(reflect.ValueOf(pointer))
	}
}

func (v Vault) redactValue(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		v.redactValue(value.Elem())
	case reflect.Struct:
		for i := range value.NumField() {
			v.redactValue(value.Field(i))
		}
	case reflect.Slice:
		for i := 0; i < value.Len() && value.Type() != reflect.TypeFor[[]byte](); i++ {
			v.redactValue(value.Index(i))
		}
	case reflect.Map:
		if !value.CanInterface() {
			return
		}
		texts, _ := value.Interface().(map[string]string)
		for name, text := range texts {
			if safe := v.Redact(text); safe != text {
				texts[name] = safe
			}
		}
	case reflect.String:
		if value.CanSet() && value.Type() == reflect.TypeFor[string]() {
			value.SetString(v.Redact(value.String()))
		}
	}
}
