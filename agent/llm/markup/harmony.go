package markup

import (
	"regexp"
	"strings"
)

// Harmony is gpt-oss's format: messages of a header, <|message|>, a body and an end marker.
var (
	harmonyMarkers   = []string{"<|start|>", "<|channel|>", "<|message|>", "<|end|>", "<|call|>", "<|return|>"}
	harmonyEnd       = regexp.MustCompile(`<\|(?:end|call|return)\|>|$`)
	harmonyRecipient = regexp.MustCompile(`to=([\w.-]+)`)
)

func (s *splitter) readHarmony() bool {
	const recipientFirst = "to=functions."
	if s.text.Len() == 0 && s.Growing && strings.HasPrefix(recipientFirst, strings.TrimSpace(s.rest)) {
		s.rest = ""
		return true
	}
	ahead := s.cursor
	if !ahead.take("<|start|>", "<|channel|>") && (s.text.Len() > 0 || !ahead.take(recipientFirst)) {
		return false
	}
	header, rest, opened := strings.Cut(s.rest, "<|message|>")
	if !opened {
		s.rest, s.unfinished = "", strings.Contains(header, "to=")
		return true
	}
	end := harmonyEnd.FindStringIndex(rest)
	body := rest[:end[0]]
	s.rest = rest[end[1]:]
	if s.Growing {
		body = withoutPartialMarker(body)
	}
	switch recipient := harmonyRecipient.FindStringSubmatch(header); {
	case recipient != nil && s.Known != nil && s.Known(CleanName(recipient[1])):
		if body = strings.TrimSpace(body); Unclosed(body) || body == "" && end[0] == end[1] {
			s.unfinished = true
		} else {
			s.found = append(s.found, Call{Name: CleanName(recipient[1]), Arguments: body})
		}
	case recipient != nil || strings.Contains(header, "analysis"):
		s.think(body)
	default:
		s.text.WriteString(body + "\n")
	}
	return true
}
