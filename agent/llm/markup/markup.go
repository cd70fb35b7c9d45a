// Package markup separates a model's raw text into its answer, its thinking and the tool calls that it wrote as text.
package markup

import (
	"errors"
	"slices"
	"strings"
)

// Parts is a reply, taken apart.
type Parts struct {
	Text       string
	Thinking   string
	Calls      []Call
	Unfinished bool // the text ends inside a call
}

// Options say how to read a reply.
type Options struct {
	Known   func(name string) bool // the tools' names; with nil, no call is read
	Growing bool                   // more may come, so whatever may turn out to be markup is held back
	JSON    bool                   // the answer is JSON, and nothing in it is markup
}

var (
	thinkOpeners = []string{"<think>", "<thinking>", "<thought>", "[THINK]", "<|channel>"}
	thinkClosers = []string{"</think>", "</thinking>", "</thought>", "[/THINK]", "<channel|>"}
	allMarkers   = slices.Concat(thinkOpeners, thinkClosers, callOpeners, callClosers, harmonyMarkers, []string{functionOpener, fence})
)

const fence = "```"

// Split takes content apart. Markup inside code, and calls of unknown tools, stay text.
func Split(content string, options Options) Parts {
	s := splitter{Options: options, cursor: cursor{rest: content}}
	for s.rest != "" {
		if s.JSON && s.blank() && strings.HasPrefix(s.rest, "{") {
			s.keep(len(s.rest))
		} else if !s.readMarkup() {
			s.keep(1 + indexOrEnd(s.rest[1:], "<[{`"))
		}
	}
	return Parts{
		Text:       strings.TrimSpace(s.text.String()),
		Thinking:   strings.TrimSpace(s.thinking.String()),
		Calls:      s.found,
		Unfinished: s.unfinished,
	}
}

type splitter struct {
	Options
	cursor
	text, thinking strings.Builder
	found          []Call
	unfinished     bool
}

func (s *splitter) keep(n int) {
	s.text.WriteString(s.rest[:n])
	s.rest = s.rest[n:]
}

func (s *splitter) blank() bool {
	return strings.TrimSpace(s.text.String()) == ""
}

func (s *splitter) atLineStart() bool {
	before := strings.TrimRight(s.text.String(), " \t")
	return before == "" || strings.HasSuffix(before, "\n")
}

// readMarkup consumes the markup that comes next, if any does.
func (s *splitter) readMarkup() bool {
	if s.readHarmony() {
		return true
	}
	if !strings.ContainsAny(s.rest[:1], "<[{`") {
		return false
	}
	if s.Growing && startsAny(s.rest, allMarkers) {
		s.rest = ""
		return true
	}
	return s.readThinking() || s.Known != nil && s.readCalls() || s.readCode()
}

func (s *splitter) readThinking() bool {
	for i, opener := range thinkOpeners {
		if rest, ok := strings.CutPrefix(s.rest, thinkClosers[i]); ok && s.thinking.Len() == 0 {
			// The chat template opened the block, so all so far was thinking.
			s.think(s.text.String())
			s.text.Reset()
			s.rest, s.found = rest, nil
			return true
		}
		body, ok := strings.CutPrefix(s.rest, opener)
		if !ok {
			continue
		}
		thought, rest, closed := strings.Cut(body, thinkClosers[i])
		if !closed && !s.Growing && !s.blank() {
			return false
		}
		if opener == "<|channel>" {
			thought = strings.TrimPrefix(thought, "thought")
		}
		if !closed && s.Growing {
			thought = withoutPartialMarker(thought)
		}
		s.think(thought)
		s.rest = rest
		return true
	}
	return false
}

func (s *splitter) think(thought string) {
	s.thinking.WriteString(strings.TrimSpace(thought) + "\n")
}

func (s *splitter) readCalls() bool {
	ahead := s.cursor
	fenced := strings.HasPrefix(s.rest, fence)
	if fenced {
		if _, err := ahead.until("\n"); err != nil {
			return s.accept(nil, ahead, err, false)
		}
	}
	peek := ahead
	tagged := ahead.take(callOpeners...) || peek.take(functionOpener)
	if !tagged {
		if !s.atLineStart() {
			return false
		}
		if !peek.take("{", "[") {
			return fenced && s.accept(nil, ahead, peek.missing(allMarkers...), false)
		}
	}
	ahead.inTag = tagged
	calls, err := ahead.closedCalls()
	if err == nil && fenced {
		ahead.take(fence)
	}
	if err == nil && s.Growing && startsAny(strings.TrimSpace(ahead.rest), allMarkers) {
		ahead.rest = ""
	}
	// A bare or fenced call in the midst of prose is an example.
	if err == nil && (fenced || !tagged) && (len(calls) == 0 || !s.blank() && !s.onlyCalls(ahead.rest)) {
		return false
	}
	return s.accept(calls, ahead, err, tagged)
}

// onlyCalls reports whether text holds nothing, or goes on with another fenced or tagged block.
func (s *splitter) onlyCalls(text string) bool {
	ahead := cursor{rest: text}
	return strings.TrimSpace(text) == "" || ahead.take(callOpeners...) || ahead.take(fence+"json")
}

func (s *splitter) accept(calls []Call, after cursor, err error, tagged bool) bool {
	if errors.Is(err, errUnfinished) {
		named := len(calls) > 0 && s.Known(calls[0].Name)
		if !s.Growing && !named && (!tagged || !s.atLineStart()) {
			return false
		}
		s.rest, s.unfinished = "", true
		return true
	}
	if err != nil {
		return false
	}
	if len(calls) > 0 && !slices.ContainsFunc(calls, func(call Call) bool { return s.Known(call.Name) }) {
		s.keep(len(s.rest) - len(after.rest))
		return true
	}
	s.found, s.cursor = append(s.found, calls...), after
	return true
}

// readCode keeps a code span or block whole.
func (s *splitter) readCode() bool {
	body := strings.TrimLeft(s.rest, "`")
	ticks := s.rest[:len(s.rest)-len(body)]
	if ticks == "" {
		return false
	}
	if len(ticks) < len(fence) {
		body, _, _ = strings.Cut(body, "\n")
	}
	if end := strings.Index(body, ticks); end >= 0 {
		s.keep(end + 2*len(ticks))
	} else {
		s.keep(len(ticks))
	}
	return true
}

func indexOrEnd(text, chars string) int {
	if i := strings.IndexAny(text, chars); i >= 0 {
		return i
	}
	return len(text)
}

func withoutPartialMarker(text string) string {
	if i := strings.LastIndexAny(text, "<["); i >= 0 && startsAny(text[i:], allMarkers) {
		return text[:i]
	}
	return text
}

// BeforeCalls returns thinking up to the first call in it.
func BeforeCalls(thinking string) string {
	for _, opener := range callOpeners {
		thinking, _, _ = strings.Cut(thinking, opener)
	}
	thinking, _, _ = strings.Cut(thinking, functionOpener)
	return strings.TrimSpace(withoutPartialMarker(thinking))
}

// Unclosed reports whether JSON stops before its end, as opposed to being merely wrong.
func Unclosed(text string) bool {
	text = strings.TrimSpace(text)
	c := cursor{rest: text}
	if !c.take("{") {
		return false
	}
	_, err := c.fields("}", 0)
	return errors.Is(err, errUnfinished) && !strings.HasSuffix(text, "}")
}
