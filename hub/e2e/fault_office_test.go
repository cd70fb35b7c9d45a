package e2e

import (
	"fmt"
	"html"
	"maps"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// office is a site at which a note is filed in two submissions: a form, and then a request by script. It takes a
// repeated one as readily as the first, and counts them.
type office struct {
	URL string

	mu        sync.Mutex
	submitted map[string]submissions // by note
	hold      chan struct{}          // keeps the answer to the next submission until it is closed
	held      string                 // the note whose answer is kept
}

type submissions struct{ kept, filed int }

const officeDelay = 60 * time.Millisecond // so that faults also fall between a submission and its answer

func newOffice(s *site) *office {
	o := &office{submitted: map[string]submissions{}}
	o.URL = s.page("office", `<form method="post" action="/office/keep"><label>Note <input name="note"></label><button>Keep</button></form>`)
	s.HandleFunc("POST /office/{deed}", func(w http.ResponseWriter, r *http.Request) {
		note, keeps := r.FormValue("note"), r.PathValue("deed") == "keep"
		o.mu.Lock()
		count := o.submitted[note]
		if keeps {
			count.kept++
		} else {
			count.filed++
		}
		o.submitted[note] = count
		var hold chan struct{}
		if o.hold != nil && note != "" {
			hold = o.hold
			o.hold = nil
			o.held = note
		}
		o.mu.Unlock()
		if hold != nil {
			<-hold
		}
		time.Sleep(officeDelay)
		if keeps {
			http.Redirect(w, r, "/office/kept?note="+note, http.StatusSeeOther)
		}
	})
	s.HandleFunc("GET /office/kept", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<!doctype html><title>kept</title><p>Kept %[1]s</p><p id="end"></p>
			<button onclick="fetch('/office/file?note=%[1]s', {method: 'POST'}).then(() => end.textContent = 'Filed %[1]s')">File</button>`,
			html.EscapeString(r.FormValue("note")))
	})
	return o
}

// holdNext leaves the next submission unanswered until release is called.
func (o *office) holdNext() (release func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	hold := make(chan struct{})
	o.hold = hold
	o.held = ""
	return func() { close(hold) }
}

// inFlight is the note that holdNext has last caught, or "".
func (o *office) inFlight() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.held
}

func (o *office) counts() map[string]submissions {
	o.mu.Lock()
	defer o.mu.Unlock()
	return maps.Clone(o.submitted)
}

const (
	filedAnswer  = "It is filed."
	unsureAnswer = "I cannot tell whether it went through."
)

var goalNote = regexp.MustCompile(`Task: File the note (\w+)`)

// clerk is a model that files notes. It keeps no state, so only the hub's prompt tells it how far a task has come, and it
// believes that prompt: it repeats a click that is said to have failed, and never one that is said to be done or in doubt.
type clerk struct {
	// doom makes the next reply die after so many hundredths of its stream.
	doom atomic.Pointer[int]
}

func (c *clerk) reply(p prompt) any {
	if share := c.doom.Swap(nil); share != nil {
		return dyingStream(p, *share)
	}
	text := p.text()
	note := goalNote.FindStringSubmatch(text)[1]
	next := fills("Note", note)
	switch {
	case strings.Contains(text, "Filed "+note):
		return filedAnswer
	case strings.Contains(text, "Kept "+note):
		next = clicks("File")
	case strings.Contains(text, fmt.Sprintf(`"Note" = %q`, note)):
		next = clicks("Keep")
	}
	looks, ref := 0, refIn(text, next.On)
	for i := len(p.Messages) - 2; i > 0; i-- {
		if len(p.Messages[i].ToolCalls) == 0 {
			continue
		}
		call, result := p.Messages[i].ToolCalls[0].Function, fmt.Sprint(p.Messages[i+1].Content)
		if call.Name == "read_page" {
			looks++
			continue
		}
		tried := call.Name == next.Tool && strings.Contains(call.Arguments, fmt.Sprintf(`"ref":%d`, ref))
		final := tried && next.Tool == "click_element" && (strings.Contains(result, " may ") || strings.Contains(result, "Clicked"))
		switch {
		case tried && looks == 0, final && looks < 2:
			ref = 0
		case final:
			return unsureAnswer
		}
		break
	}
	if ref == 0 {
		return step{Tool: "read_page"}
	}
	return next
}

// dyingStream sends the start of a reply, whose call would submit once more if it were obeyed, and drops the connection.
func dyingStream(p prompt, hundredths int) http.HandlerFunc {
	arguments := encode(object{"ref": max(refIn(p.text(), "Keep"), refIn(p.text(), "File"))})
	call := object{"index": 0, "id": "dying", "type": "function", "function": object{"name": "click_element", "arguments": arguments}}
	var stream string
	for _, delta := range []object{{"content": "Now I"}, {"tool_calls": []object{call}}, {"content": strings.Repeat(" ", 200)}} {
		stream += "data: " + encode(object{"choices": []object{{"index": 0, "delta": delta}}}) + "\n\n"
	}
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, stream[:len(stream)*hundredths/100])
		w.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	}
}
