package failure

import (
	"bytes"
	"encoding/json"
	"errors"
	"net"
	"strings"
	"unicode/utf8"
)

var (
	// quotation holds words that the hub has not written. Another language marks them as English.
	quotation = Define("", "quotation", "{words}")

	jsonMistake  = Mistakes("json_")
	badSyntax    = jsonMistake("bad_syntax", "line {line} is not valid JSON at column {column}")
	unknownField = jsonMistake("unknown_field", "unknown field {name}; correct it, or update Errand if a newer one wrote the file")

	networkCut = Define("", "network_reset", "the connection was cut")
)

// networkFaults say what a system's own message about a connection means. Each is known by a part of that message.
var networkFaults = []struct {
	sign  string
	plain Kind
}{
	{"refused", Define("", "network_refused", "connection refused")},
	{"connection reset", networkCut},
	{"forcibly closed", networkCut},
	{"broken pipe", networkCut},
	{"EOF", networkCut},
	{"no such host", Define("", "network_no_host", "no machine has that name")},
	{"no route to host", Define("", "network_no_route", "no route to host")},
	{"network is unreachable", Define("", "network_unreachable", "network is unreachable")},
	{"i/o timeout", Define("", "network_timeout", "no answer in time")},
}

// Quotation is a library's or a system's own English.
func Quotation(words string) *Failure { return quotation.New("words", words) }

// OfJSON words a syntax error or an unknown field that encoding/json has found in a text.
func OfJSON(text []byte, err error) *Failure {
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		before := text[:min(max(int(syntax.Offset)-1, 0), len(text))]
		line := before[bytes.LastIndexByte(before, '\n')+1:]
		return badSyntax.New("line", 1+bytes.Count(before, []byte("\n")), "column", 1+utf8.RuneCount(line))
	}
	words := strings.TrimPrefix(err.Error(), "json: ")
	if name, unknown := strings.CutPrefix(words, "unknown field "); unknown {
		return unknownField.New("name", name)
	}
	return Quotation(words)
}

// OfConnection says why a connection failed, without the system call and the addresses, which tell a person nothing.
// What it does not know it quotes, as `safe` returns it.
func OfConnection(err error, safe func(string) string) *Failure {
	if own, is := errors.AsType[*Failure](err); is {
		return own
	}
	if operation, is := errors.AsType[*net.OpError](err); is {
		err = operation.Err
	}
	text := err.Error()
	if lookup, is := errors.AsType[*net.DNSError](err); is {
		text = lookup.Err
	}
	for _, fault := range networkFaults {
		if strings.Contains(text, fault.sign) {
			return fault.plain.New()
		}
	}
	return Quotation(safe(text))
}
