package risk

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"errand/internal/site"
	"errand/internal/words"
)

var (
	pathDeletes = newTerm("path_deletes")
	pathRemoves = newTerm("path_removes")
	pathPays    = newTerm("path_pays")
	pathPassing = newTerm("path_passing")
	pathLooks   = newTerm("path_looks")
)

// Request judges a request by its method, its address and the fields of its form or its JSON, which may be nil.
// It returns Delete, Pay, Remove or "".
func Request(method, address string, fields url.Values) Concern {
	to := site.Parse(address)
	query, _, _ := strings.Cut(strings.TrimPrefix(to.Tail, "?"), "#")
	inQuery, _ := url.ParseQuery(query) // what can be read of it
	orders := slices.Concat(ordersIn(inQuery), ordersIn(fields))
	path := nouns(to.Path)
	switch method = strings.ToUpper(method); method {
	case http.MethodHead, http.MethodOptions:
		return ""
	case http.MethodGet, "":
		return reading(path, orders, len(fields) > 0 || identifier.MatchString(to.Path+to.Tail))
	case http.MethodDelete:
		orders = append(orders, "delete")
	}
	return writing(path, orders)
}

var identifier = regexp.MustCompile(`\d|=`)

// reading judges a GET. Some sites delete on one, such as /posts/7/delete; none is known to pay.
func reading(path, orders []string, identifies bool) Concern {
	if identifies && slices.ContainsFunc(slices.Concat(path, orders), pathErases.is) {
		return Delete
	}
	return ""
}

func writing(path, orders []string) Concern {
	end := path[max(len(path)-2, 0):]
	said := slices.Concat(end, orders)
	if len(end) > 0 && len(orders) == 0 && pathLooks.is(end[len(end)-1]) {
		return ""
	}
	said = slices.DeleteFunc(said, func(part string) bool { return strings.Count(part, " ") > 3 }) // an article's title
	passing := slices.ContainsFunc(said, pathPassing.in)
	switch {
	case (slices.ContainsFunc(said, pathDeletes.in) || pathDeletes.is(strings.Join(end, " "))) && !passing:
		return Delete
	case pathPays.in(strings.Join(end, " ")), slices.ContainsFunc(orders, pathPays.in):
		return Pay
	case slices.ContainsFunc(said, pathRemoves.in) && !passing:
		return Remove
	}
	return ""
}

var (
	extension = regexp.MustCompile(`(?i)\.(php|aspx?|jsp|do|action|cgi|json|html?)$`)
	idSegment = regexp.MustCompile(`^[\da-f-]*\d[\da-f-]*$|^$`)
)

// nouns are the segments of a path that are no identifiers, as plain text.
func nouns(path string) (parts []string) {
	for part := range strings.SplitSeq(extension.ReplaceAllString(words.Unescape(path), ""), "/") {
		if !idSegment.MatchString(part) {
			parts = append(parts, plainKey(part))
		}
	}
	return parts
}

var (
	orderKey = regexp.MustCompile(
		`^((bulk|batch|mass|form|submit) ?)?(action ?\d?|act|do|op|cmd|command|intent|method|operation( name)?)$`)
	// flagKey is an order by itself, as in delete=1, do[delete]=Go or items-0-DELETE=on.
	flagKey  = regexp.MustCompile(`^(?:do |action |submit |btn |.* \d+ )?(delete|destroy)(?: selected| all)?$`)
	mutation = regexp.MustCompile(`^\s*mutation\b[^{]*\{\s*(?:\w+\s*:\s*)?(\w+)`)
)

// ordersIn returns what the fields tell the server to do, as plain text. What a user typed is not among it.
func ordersIn(fields url.Values) (orders []string) {
	for key, values := range fields {
		key = plainKey(key)
		for _, value := range values {
			flag, called := flagKey.FindStringSubmatch(key), mutation.FindStringSubmatch(value)
			switch {
			case orderKey.MatchString(key):
				orders = append(orders, plainKey(value))
			case flag != nil && !slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(value)):
				orders = append(orders, flag[1])
			case key == "query" && called != nil:
				orders = append(orders, plainKey(called[1]))
			}
		}
	}
	return orders
}
