package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"errand/internal/words"
)

// envelope is every layout that errors come in: wrapped or flat, an object or a string.
type envelope struct {
	Error    json.RawMessage
	Detail   json.RawMessage
	Object   string
	Message  string
	Code     json.RawMessage
	Status   int                             `json:"status_code"`
	Groq     struct{ Error json.RawMessage } `json:"x_groq"`
	Choices  []struct{ Error json.RawMessage }
	Metadata struct{ Raw json.RawMessage }
}

// upstream is the error of the provider behind OpenRouter, whose own message says only that there was one.
func (e envelope) upstream() []byte {
	var text string
	if json.Unmarshal(e.Metadata.Raw, &text) == nil {
		return []byte(text)
	}
	return e.Metadata.Raw
}

func openEnvelope(body []byte) envelope {
	var list []envelope
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) && decodeLoosely(body, &list) && len(list) > 0 {
		return list[0]
	}
	var e envelope
	decodeLoosely(body, &e)
	return e
}

func (e envelope) inner() json.RawMessage {
	candidates := []json.RawMessage{e.Error, e.Groq.Error}
	for _, choice := range e.Choices {
		candidates = append(candidates, choice.Error)
	}
	for _, candidate := range candidates {
		if text := string(candidate); !isAbsent(candidate) && text != `""` && text != "{}" && text != "false" {
			return candidate
		}
	}
	return nil
}

func holdsError(body []byte) bool {
	if !bytes.Contains(body, []byte(`"error"`)) {
		return false
	}
	e := openEnvelope(body)
	return e.inner() != nil || e.Object == "error"
}

// complaint is a server's error, whatever its layout.
type complaint struct {
	status  int  // within a 200, the status that the error itself gives, if any
	inReply bool // it came within a 200
	header  http.Header
	message string // the server's own words
	text    string // all of the error in lower case, for matching
}

var generationPattern = regexp.MustCompile(`"failed_generation"\s*:\s*"(?:[^"\\]|\\.)*"|"flagged_input"\s*:\s*"(?:[^"\\]|\\.)*"`)

func readComplaint(status int, header http.Header, body []byte) complaint {
	e := openEnvelope(body)
	if inner := e.inner(); inner != nil {
		body = inner
		if json.Unmarshal(inner, &e.Message) != nil {
			e = openEnvelope(inner)
		}
	}
	code, _ := strconv.Atoi(strings.Trim(string(e.Code), `"`)) // a code may be a word
	code = cmp.Or(e.Status, code)
	if status < http.StatusMultipleChoices && code >= 400 && code < 600 {
		status = code
	}
	if raw := e.upstream(); len(raw) > 0 {
		if provider := readComplaint(status, header, raw); provider.message != "" {
			return provider
		}
	}
	message := cmp.Or(e.Message, strings.Trim(string(e.Detail), `"`))
	if message == "" && !bytes.HasPrefix(bytes.TrimSpace(body), []byte("<")) {
		message = string(body)
	}
	// What the model wrote, or was sent, says nothing about the failure.
	text := strings.ToLower(message + " " + generationPattern.ReplaceAllString(string(body), ""))
	return complaint{status: status, header: header, message: message, text: strings.TrimSpace(text)}
}

func (c complaint) says(phrases ...string) bool {
	for _, phrase := range phrases {
		if strings.Contains(c.text, phrase) {
			return true
		}
	}
	return false
}

// number returns the figure that the first matching pattern captures.
func (c complaint) number(patterns []*regexp.Regexp) int {
	for _, pattern := range patterns {
		if match := pattern.FindStringSubmatch(c.text); match != nil {
			n, _ := strconv.Atoi(match[1])
			return n
		}
	}
	return 0
}

var waitPattern = regexp.MustCompile(`(?:"retrydelay"\s*:\s*"|(?:try again|retry) in )((?:[\d.]+(?:ms|h|m|s))+)`)

func (c complaint) wait() time.Duration {
	retryAfter := c.header.Get("Retry-After")
	if at, err := http.ParseTime(retryAfter); err == nil {
		return max(time.Until(at), 0)
	}
	waits := []string{retryAfter + "s", c.header.Get("Retry-After-Ms") + "ms"}
	if match := waitPattern.FindStringSubmatch(c.text); match != nil {
		waits = append(waits, match[1])
	}
	if c.status == http.StatusTooManyRequests {
		waits = append(waits, c.header.Get("X-Ratelimit-Reset")+"s")
		for _, kind := range []string{"Requests", "Tokens"} {
			if c.header.Get("X-Ratelimit-Remaining-"+kind) == "0" {
				waits = append(waits, c.header.Get("X-Ratelimit-Reset-"+kind))
			}
		}
	}
	for _, text := range waits {
		// A larger figure is a point in time, not a wait.
		if wait, err := time.ParseDuration(text); err == nil && wait >= 0 && wait <= 48*time.Hour {
			return wait
		}
	}
	return 0
}

const (
	maxQuoteRunes = 240
	longestWait   = 2 * time.Minute // a daily quota that frees up sooner is an ordinary rate limit
)

// quote returns a server's words for an error message.
func quote(b Backend, said string) string {
	runes := []rune(words.Line(redact(b, said)))
	if len(runes) > maxQuoteRunes {
		return string(runes[:maxQuoteRunes]) + "…"
	}
	return string(runes)
}

func redact(b Backend, text string) string {
	key := strings.TrimSpace(b.APIKey)
	if key == "" {
		return text
	}
	escaped := strings.Trim(string(marshal(key)), `"`)
	return strings.NewReplacer(key, "[key]", escaped, "[key]", strings.ReplaceAll(escaped, "/", `\/`), "[key]").Replace(text)
}
