package workflow

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"errand/agent/workflow/formula"
	"errand/agent/workflow/named"
	"errand/internal/failure"
	"errand/internal/site"
	"errand/internal/words"
)

// scope is what the texts of a definition are read with.
type scope struct {
	format int
	params Values
	names  Names
	pool   *named.Pool // of the names
	now    time.Time
}

// scopeWith is for reading a definition's texts outside a run.
func (d Definition) scopeWith(params Values) scope {
	return scope{format: d.Format, params: params, now: time.Now()}
}

func (s scope) evaluates(written string) bool {
	return s.format >= formulaFormat && strings.Contains(written, "${")
}

// formulaFor leaves out the named values that a text cannot use, so that they need not be read.
func (s scope) formulaFor(written string) formula.Scope {
	values := map[string]any{}
	for name, param := range s.params {
		values[name] = param
	}
	for name, ref := range s.names {
		if strings.Contains(written, name) {
			values[name] = s.pool.Get(ref)
		}
	}
	return formula.Scope{Values: values, Now: s.now}
}

// references lists the ${…} of a text, as they are written.
func (s scope) references(written string) []string {
	if !s.evaluates(written) {
		return reference.FindAllString(written, -1)
	}
	return formula.Expressions(written)
}

// value keeps the type of a lone expression.
func (s scope) value(written string) (any, error) {
	if !s.evaluates(written) {
		return s.params.in(written), nil
	}
	return formula.Value(written, s.formulaFor(written))
}

func (s scope) text(written string) (string, error) {
	if !s.evaluates(written) {
		return s.params.in(written), nil
	}
	return formula.Text(written, s.formulaFor(written), nil)
}

// in leaves a text that cannot be worked out as it is written.
func (s scope) in(written string) string {
	text, err := s.text(written)
	if err != nil {
		return written
	}
	return text
}

// address escapes the values, except one that begins the address and so is an address itself.
func (s scope) address(written string) (string, error) {
	if !s.evaluates(written) {
		return s.params.inAddress(written), nil
	}
	address, err := s.escaping(written, escapeInAddress)
	if err != nil {
		return "", err
	}
	masked, _ := s.escaping(written, func(string) string { return "x" }) // it has just been worked out
	_, isParam := s.params[strings.TrimSuffix(strings.TrimPrefix(written, "${"), "}")]
	switch {
	case dotParts(address) > dotParts(masked):
		return "", dotsInAddress.New()
	case site.Of(address) == "" && !isParam:
		return "", addressNotWeb.New("address", failure.Quoted(words.Shorten(address, shownRunes)))
	}
	return address, nil
}

func (s scope) escaping(written string, escape func(string) string) (string, error) {
	isHead := strings.HasPrefix(written, "${")
	return formula.Text(written, s.formulaFor(written), func(value string) string {
		if isHead {
			isHead = false
			return strings.TrimSpace(value)
		}
		return escape(value)
	})
}

// inAddress is to address what in is to text.
func (s scope) inAddress(written string) string {
	address, _ := s.address(written)
	return cmp.Or(address, written)
}

func escapeInAddress(value string) string {
	return strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
}

func dotParts(address string) int {
	path, _, _ := strings.Cut(address, "?")
	isOther := func(part string) bool { return part != "." && part != ".." }
	return len(slices.DeleteFunc(strings.Split(path, "/"), isOther))
}
