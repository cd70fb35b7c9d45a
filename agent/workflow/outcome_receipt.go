package workflow

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/internal/site"
)

func isAccepted(request browser.Request) bool {
	return request.State == browser.RequestAnswered && !request.Refused()
}

// ownRequests are those of a receipt that say what became of an action on a page. What goes to other sites counts only
// where nothing goes to the page's own. A try that the page repeated with success does not count, and neither does what
// a form's request has cut short or replaced.
func ownRequests(receipt *browser.Receipt, page string) (own []browser.Request) {
	if receipt == nil {
		return nil
	}
	var foreign []browser.Request
	for i, request := range receipt.Requests {
		retried := !isAccepted(request) && request.State != browser.RequestPending &&
			slices.ContainsFunc(receipt.Requests[i+1:], func(later browser.Request) bool {
				return later.Method == request.Method && later.URL == request.URL && isAccepted(later)
			})
		overtaken := !request.Form && slices.ContainsFunc(receipt.Requests, func(form browser.Request) bool {
			return form.Form && (form.URL == request.URL || request.State != browser.RequestAnswered)
		})
		switch {
		case retried, overtaken, request.Late && !request.Form:
		case request.Form || site.Of(request.URL) == site.Of(page):
			own = append(own, request)
		default:
			foreign = append(foreign, request)
		}
	}
	if own == nil {
		return foreign
	}
	return own
}

// lateRequests are those that a page sent to its own site after a pause, as one does that says "Saved" first.
func lateRequests(receipt *browser.Receipt, page string) []browser.Request {
	return slices.DeleteFunc(slices.Clone(cmp.Or(receipt, &browser.Receipt{}).Requests), func(request browser.Request) bool {
		return !request.Late || site.Of(request.URL) != site.Of(page)
	})
}

func (s Sending) is(request browser.Request) bool {
	return s.Method == request.Method && isAt(request.URL, s.Address, false)
}

// resembles allows for one part of a longer path that names the record, such as its title.
func (s Sending) resembles(request browser.Request) bool {
	host, path, _ := strings.Cut(s.Address, "/")
	parts := pathParts(site.Address{Path: path})
	for i := 1; i < len(parts); i++ {
		wider := slices.Clone(parts)
		wider[i] = "*"
		if (Sending{Method: s.Method, Address: host + "/" + strings.Join(wider, "/")}).is(request) {
			return true
		}
	}
	return false
}

// pair returns for each sending the latest request that is it, or nil.
func pair(sends []Sending, requests []browser.Request) []*browser.Request {
	paired := make([]*browser.Request, len(sends))
	for i, sending := range sends {
		for j, request := range requests {
			if sending.is(request) {
				paired[i] = &requests[j]
			}
		}
	}
	for i, sending := range sends {
		for j, request := range requests {
			another := slices.ContainsFunc(sends, func(other Sending) bool { return other.is(request) })
			if paired[i] == nil && !another && !request.Late && sending.resembles(request) {
				paired[i] = &requests[j]
			}
		}
	}
	return paired
}

func (e Effect) expectsNoAnswer(request browser.Request) bool {
	return slices.ContainsFunc(e.Sends, func(sending Sending) bool { return sending.Unanswered && sending.is(request) })
}

// pageStatus is the error status that the page at an address came with, or zero.
func pageStatus(receipt *browser.Receipt, address string) int {
	for _, read := range cmp.Or(receipt, &browser.Receipt{}).FailedReads {
		if read.Form && samePage(cmp.Or(read.Then, read.URL), address) {
			return cmp.Or(read.ThenStatus, read.Status)
		}
	}
	return 0
}

// messagesIn are the texts that are no errors.
func messagesIn(receipt *browser.Receipt) (texts []string) {
	for _, message := range cmp.Or(receipt, &browser.Receipt{}).Messages {
		if !message.Error && message.Text != "" {
			texts = append(texts, message.Text)
		}
	}
	return texts
}
