package llm

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
)

const maxEventBytes = 4 << 20

// events cleans a reply for the library, which loses errors after comments and takes a web page for an empty stream.
// It reads as one `data:` line for each chunk and nothing else. An error in the reply is Read's error, as an *Error.
type events struct {
	io.Closer
	backend Backend
	header  http.Header
	lines   *bufio.Scanner
	heard   func()

	name    string // of the event being read
	data    []byte // its data so far
	other   []byte // lines that are no part of an event stream
	isSSE   bool
	pending []byte
}

func newEvents(b Backend, response *http.Response, heard func()) *events {
	lines := bufio.NewScanner(io.LimitReader(response.Body, maxBodyBytes))
	lines.Buffer(nil, maxEventBytes)
	return &events{Closer: response.Body, backend: b, header: response.Header, lines: lines, heard: heard}
}

func (e *events) Read(p []byte) (int, error) {
	if len(e.pending) == 0 {
		chunk, err := e.next()
		if err != nil {
			return 0, err
		}
		line := bytes.NewBufferString("data: ")
		if json.Compact(line, chunk) != nil {
			line.Write(chunk)
		}
		// The library takes any line that starts with an error key for a failure, even a null one.
		e.pending = append(bytes.Replace(line.Bytes(), []byte(`data: {"error":`), []byte(`data: { "error":`), 1), '\n')
	}
	n := copy(p, e.pending)
	e.pending = e.pending[n:]
	return n, nil
}

var fieldPattern = regexp.MustCompile(`^(data|event|error|id|retry|):\s*`)

func (e *events) next() ([]byte, error) {
	for e.lines.Scan() {
		e.heard()
		line := bytes.TrimSpace(bytes.TrimPrefix(e.lines.Bytes(), []byte("\ufeff")))
		field := fieldPattern.FindSubmatch(line)
		switch {
		case len(line) == 0 && len(e.data) > 0:
			return nil, e.unreadable()
		case len(line) == 0:
			e.name = ""
		case field == nil && !e.isSSE:
			e.other = append(append(e.other, line...), '\n')
		case field == nil: // such as an error that a proxy appended
			if holdsError(line) {
				return e.checked(line)
			}
		default:
			e.isSSE = true
			if chunk := e.readField(string(field[1]), line[len(field[0]):]); chunk != nil {
				return e.checked(chunk)
			}
		}
		if len(e.data)+len(e.other) > maxEventBytes {
			return nil, tooLong()
		}
	}
	if whole := e.other; !e.isSSE && len(whole) > 0 && e.lines.Err() == nil {
		e.other = nil
		var completion struct{ Choices []json.RawMessage }
		if !decodeLoosely(whole, &completion) || len(completion.Choices) == 0 {
			return nil, classify(e.backend, http.StatusOK, e.header, whole)
		}
		return e.checked(whole)
	}
	return nil, cmp.Or(e.lines.Err(), io.EOF)
}

// readField returns the event's data once it is whole: servers do not all end an event with a blank line.
func (e *events) readField(name string, value []byte) []byte {
	switch name {
	case "event":
		e.name = string(value)
	case "error": // older llama-server
		e.name = name
		return value
	case "data":
		e.data = append(e.data, value...)
		if data := e.data; json.Valid(data) || string(data) == "[DONE]" || e.name == "error" && !bytes.HasPrefix(data, []byte("{")) {
			e.data = nil
			return data
		}
	}
	return nil
}

func (e *events) checked(chunk []byte) ([]byte, error) {
	if e.name == "error" || holdsError(chunk) {
		return nil, classify(e.backend, statusInStream, e.header, chunk)
	}
	return chunk, nil
}

// unreadable is for an event that is not JSON. To skip it could drop a piece of a call.
func (e *events) unreadable() error {
	if e.name == "error" {
		return classify(e.backend, statusInStream, e.header, e.data)
	}
	return passing(CodeBadReply, partUnreadable.New(), cureRetry)
}

func tooLong() *Error {
	return lasting(CodeBadReply, replyTooLong.New(), cureModelServer)
}
