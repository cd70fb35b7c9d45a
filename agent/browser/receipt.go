package browser

import (
	"net/http"
	"slices"
	"strings"
)

// ReceiptOf asks for an earlier action's Receipt as it stands now. It needs no session and no tab, waits for nothing
// and changes nothing. The result is OK without a Receipt if the browser knows of none, as after its restart.
type ReceiptOf struct {
	Action string `json:"action" doc:"The id of the action's command."`
}

// Receipt is what an action sent, and what the site said to it. It goes on growing until the next action in its tab;
// the answer to a dialog adds to the receipt of the action that opened it as well as to its own.
//
// No Receipt means that nothing is known. One without requests means that nothing was seen to be sent, which is also
// so where a site writes by GET or over a socket.
type Receipt struct {
	Requests    []Request     `json:"requests,omitempty" nullable:"false" maxItems:"20" doc:"Those that may change something. Beacons, polling and autosave are left out."`
	FailedReads []Request     `json:"failed_reads,omitempty" nullable:"false" maxItems:"20" doc:"Its GET requests for a page or for data that got an error status or no connection."`
	Messages    []PageMessage `json:"messages,omitempty" nullable:"false" maxItems:"20" doc:"What showed, however briefly, and was not there before."`
	Downloads   []string      `json:"downloads,omitempty" nullable:"false" maxItems:"20" doc:"The names of the files that it downloaded, or is downloading."`
	Loading     bool          `json:"loading,omitempty" doc:"The page that it leads to has not been read yet, so messages may follow."`
	NoInput     bool          `json:"no_input,omitempty" doc:"It ended before any input reached the page."`
}

// RequestState is how far a request has got.
type RequestState string

// The states of a request. One that failed may have arrived all the same.
const (
	RequestPending  RequestState = "pending"
	RequestAnswered RequestState = "answered"
	RequestFailed   RequestState = "failed"
)

// Request is a request without its query and its body.
type Request struct {
	Method     string       `json:"method"`
	URL        string       `json:"url"`
	State      RequestState `json:"state" enum:"pending,answered,failed" doc:"One that failed got no answer and never will, but may have arrived."`
	Status     int          `json:"status,omitempty" doc:"Its own, such as 302, and not that of the page that it led to."`
	Form       bool         `json:"form,omitempty" doc:"Its answer is a page, as a form's is. Otherwise a script sent it."`
	Late       bool         `json:"late,omitempty" doc:"It did not follow at once on the input or on an earlier answer, so it may have another cause."`
	Then       string       `json:"led_to,omitempty" doc:"Where its redirects ended."`
	ThenCut    bool         `json:"led_to_cut,omitempty" doc:"That address had a query, without which it may be another page."`
	ThenStatus int          `json:"led_to_status,omitempty"`
}

// Refused reports whether the site answered with an error.
func (r Request) Refused() bool { return r.Status >= http.StatusBadRequest }

// PageMessage is something that a page said: a toast, a banner, a field's error.
type PageMessage struct {
	Text    string `json:"text" doc:"Empty where a field was only marked as wrong."`
	Error   bool   `json:"error,omitempty" doc:"Its markup or its colour says so. Its words are not judged."`
	Field   string `json:"field,omitempty" doc:"The name of the field that it is about."`
	Invalid bool   `json:"invalid,omitempty" doc:"It is the browser's own, which kept the form from being sent."`
	URL     string `json:"url,omitempty" doc:"Of the frame that showed it, without the query."`
}

// Words is the message after its field's name, without the colon or asterisk that a label may end in.
func (m PageMessage) Words() string {
	if m.Field == "" || m.Text == "" {
		return m.Field + m.Text
	}
	return strings.TrimRight(m.Field, " :*：\u00a0\u202f") + ": " + m.Text
}

// Pending reports whether an answer or a page is still on its way.
func (r *Receipt) Pending() bool {
	waits := func(request Request) bool { return request.State == RequestPending }
	return r != nil && (r.Loading || slices.ContainsFunc(r.Requests, waits))
}

// Sent is the requests that may have changed something.
func (r *Receipt) Sent() []Request {
	if r == nil {
		return nil
	}
	return r.Requests
}

// Errors is the messages that are marked as errors.
func (r *Receipt) Errors() []PageMessage {
	if r == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Messages), func(message PageMessage) bool { return !message.Error })
}

// Without is the receipt less what blocked sites showed, and less their addresses. That something was sent stays.
func (r *Receipt) Without(blocked func(address string) bool) *Receipt {
	if r == nil {
		return nil
	}
	hide := func(requests []Request) []Request {
		requests = slices.Clone(requests)
		for i, request := range requests {
			if blocked(request.URL) {
				requests[i].URL = ""
			}
			if request.Then != "" && blocked(request.Then) {
				requests[i].Then = ""
			}
		}
		return requests
	}
	kept := *r
	kept.Requests = hide(r.Requests)
	kept.FailedReads = hide(r.FailedReads)
	kept.Messages = slices.DeleteFunc(slices.Clone(r.Messages), func(message PageMessage) bool { return blocked(message.URL) })
	return &kept
}
