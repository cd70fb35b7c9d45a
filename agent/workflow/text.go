package workflow

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"errand/internal/site"
	"errand/internal/words"
)

// Values are the parameters of a run, by name.
type Values map[string]string

var reference = regexp.MustCompile(`\$\{([\pL\pN_]+)\}`)

// Values returns the defaults with the given values in their places, or names one that is no parameter.
func (d Definition) Values(given Values) (Values, error) {
	values := Values{}
	for _, param := range d.Params {
		values[param.Name] = param.Default
	}
	for name, value := range given {
		if _, known := values[name]; !known {
			return nil, fmt.Errorf("the workflow has no parameter %.60q; it has %q", name, slices.Sorted(maps.Keys(values)))
		}
		values[name] = value
	}
	return values, nil
}

// put is a single pass, so a value that looks like a reference stays text.
func (v Values) put(text string, escape func(string) string) string {
	return reference.ReplaceAllStringFunc(text, func(written string) string {
		if value, known := v[written[2:len(written)-1]]; known {
			return escape(value)
		}
		return written
	})
}

func (v Values) in(text string) string {
	return v.put(text, func(value string) string { return value })
}

func (v Values) inAddress(address string) string {
	return v.put(address, func(value string) string { return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") })
}

// shortestTelling is the length below which a value turns up in other texts by chance.
const shortestTelling = 3

// out puts references in the place of the values, where a text holds one as whole words.
func (v Values) out(text string) string {
	names := slices.Sorted(maps.Keys(v))
	slices.SortStableFunc(names, func(a, b string) int { return len(v[b]) - len(v[a]) })
	for _, name := range names {
		value := strings.TrimSpace(v[name])
		if len([]rune(value)) < shortestTelling && text != value || value == "" || value == "true" || value == "false" {
			continue
		}
		if !strings.Contains(strings.ToLower(strings.ToUpper(text)), strings.ToLower(strings.ToUpper(value))) {
			continue // compiling the pattern takes far longer
		}
		whole := regexp.MustCompile(`(^|[^\pL\pN{_])(?i:` + regexp.QuoteMeta(value) + `)($|[^\pL\pN}_])`)
		text = whole.ReplaceAllString(text, "${1}$${"+name+"}${2}")
	}
	return text
}

var addressPart = regexp.MustCompile(`[/=][^/?&=#]+`)

// outOfAddress puts references in the place of the values that are a whole part of an address's path or query.
func (v Values) outOfAddress(address string) string {
	scheme, rest, isAddress := strings.Cut(address, "://")
	if !isAddress {
		return address
	}
	return scheme + "://" + addressPart.ReplaceAllStringFunc(rest, func(part string) string {
		decoded, _ := url.QueryUnescape(part[1:]) // what cannot be decoded holds no value
		for _, name := range slices.Sorted(maps.Keys(v)) {
			if v[name] == decoded && tells(decoded) {
				return part[:1] + "${" + name + "}"
			}
		}
		return part
	})
}

func tells(value string) bool {
	return len([]rune(value)) >= shortestTelling && value != "true" && value != "false"
}

// mapTexts returns a copy of a target with each of its texts changed.
func (t *Target) mapTexts(change func(string) string) *Target {
	if t == nil {
		return nil
	}
	changed := *t
	changed.Name, changed.Section = change(t.Name), change(t.Section)
	changed.Row, changed.RowHas = mapped(t.Row, change), mapped(t.RowHas, change)
	return &changed
}

func mapped(texts []string, change func(string) string) (changed []string) {
	for _, text := range texts {
		changed = append(changed, change(text))
	}
	return changed
}

var (
	count   = regexp.MustCompile(`\(\d+\)`)
	numbers = regexp.MustCompile(`\d+([.,:/-]\d+)*`)
)

// plain drops what does not change a label's meaning: case, accents, a count in brackets, and marks such as a colon.
func plain(text string) string {
	text = strings.Join(strings.Fields(strings.ReplaceAll(words.Fold(count.ReplaceAllString(text, " ")), `"`, "'")), " ")
	if bare := strings.Trim(text, " :*.…"); bare != "" {
		return bare
	}
	return text
}

// hasWords reports whether a text holds another as whole words.
func hasWords(text, part string) bool {
	spaced := func(text string) string { return " " + strings.Join(words.Split(words.Fold(text)), " ") + " " }
	return strings.TrimSpace(spaced(part)) != "" && strings.Contains(spaced(text), spaced(part))
}

func withoutNumbers(text string) string { return numbers.ReplaceAllString(text, " ") }

// pathParts takes a fragment that is a route, such as #/inbox, for part of the path.
func pathParts(address site.Address) []string {
	path := address.Path
	if _, route, is := strings.Cut(address.Tail, "#/"); is {
		route, _, _ = strings.Cut(route, "?")
		path += "/" + route
	}
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

// addressPattern keeps what an address has in common with those that other runs will see.
func addressPattern(address string, values Values) string {
	parsed := site.Parse(address)
	if parsed.Host == "" {
		return ""
	}
	parts := pathParts(parsed)
	for i, part := range parts {
		decoded, _ := url.PathUnescape(part) // what cannot be decoded holds no value
		holdsValue := slices.ContainsFunc(slices.Collect(maps.Values(values)), func(value string) bool { return hasWords(decoded, value) })
		if holdsValue || strings.ContainsFunc(part, unicode.IsDigit) {
			parts[i] = "*"
		}
	}
	return parsed.Host + "/" + strings.Join(parts, "/")
}

// isAt reports whether an address fits a pattern. With anyItem, the last part of the path may be any.
func isAt(address, pattern string, anyItem bool) bool {
	parsed := site.Parse(address)
	host, path, _ := strings.Cut(pattern, "/")
	wanted, parts := pathParts(site.Address{Path: path}), pathParts(parsed)
	if anyItem && len(wanted) > 0 {
		wanted[len(wanted)-1] = "*"
	}
	return parsed.Host == host && slices.EqualFunc(wanted, parts, func(a, b string) bool { return a == "*" || a == b })
}

func encode(value any) string {
	encoded, _ := json.Marshal(value) // everything here is plain data
	return string(encoded)
}

func clone[T any](value T) (copied T) {
	_ = json.Unmarshal([]byte(encode(value)), &copied) // it was just written from this type
	return copied
}
