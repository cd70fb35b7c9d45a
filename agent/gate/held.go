package gate

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"

	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/risk"
	"errand/agent/tools"
	"errand/internal/site"
	"errand/internal/words"
)

const (
	heldNotice   = " The step looked harmless, so its request is held back: "
	shownHeld    = 10
	addressRunes = 200
)

var requestLost = refusal("request_lost",
	"The page's request was gone by the time that it could be sent, so the site has not had it. Do the step again.")

// RequestLost is the refusal of an action whose held request could no longer be sent.
func RequestLost() error {
	return blocked(requestLost.New(), "its request was held for approval, and was gone by then, so it was not sent. "+
		"It is allowed now: reload the page, and do the step again.")
}

// covers reports whether a step that has passed with some concerns may send a request with another.
func covers(passed []risk.Concern, concern risk.Concern) bool {
	deletes := slices.Contains(passed, risk.Delete) || slices.Contains(passed, risk.Remove)
	return slices.Contains(passed, risk.Pay) || concern != risk.Pay && deletes
}

// GuardFor has the browser hold back whatever request may do more than a step that has passed with these concerns.
func GuardFor(passed []risk.Concern) *browser.Guard {
	switch {
	case covers(passed, risk.Pay):
		return &browser.Guard{}
	case covers(passed, risk.Delete):
		return &browser.Guard{Words: risk.PayingWords()}
	}
	return &browser.Guard{Deletes: true, Words: risk.PayingWords() + "|" + risk.DeletingWords()}
}

// Sending is a step that has been done, with the requests of it that the browser holds back.
type Sending struct {
	Tool     tools.Tool
	Target   string // in words
	Address  string // of its page
	Mode     Mode
	Passed   []risk.Concern
	Granted  []Grant
	Round    *ask.Round // may be nil
	Requests []browser.Held
}

// JudgeHeld decides on held requests. Its verdict has the concerns that their step has not passed with.
func (g *Guard) JudgeHeld(ctx context.Context, sending Sending) (Verdict, error) {
	verdict := Verdict{Risk: sending.Tool.Risk}
	s := &step{Intent: Intent{Page: browser.Page{URL: sending.Address}, Granted: sending.Granted}}
	hosts := []string{site.Parse(sending.Address).Host}
	var telling []browser.Held
	for _, request := range sending.Requests {
		concern := risk.Request(request.Method, request.URL, fieldsOf(request))
		if concern == "" || covers(sending.Passed, concern) {
			continue
		}
		s.raise(concern)
		telling = append(telling, request)
		hosts = append(hosts, site.Parse(request.URL).Host)
	}
	verdict.take(s.concerns)
	mode := sending.Mode
	for _, rule := range g.rulesOn(hosts...) {
		mode = stricter(mode, rule.Mode)
	}
	asks := slices.DeleteFunc(slices.Clone(s.concerns), mode.waives)
	asks, err := g.notGranted(ctx, s, asks)
	if err != nil || len(asks) == 0 {
		return verdict, err
	}
	sending.Requests = telling
	verdict.Approval = g.approvalOfHeld(sending, verdict.Risk, asks)
	return verdict, nil
}

func fieldsOf(request browser.Held) url.Values {
	fields := url.Values{}
	for _, field := range request.Fields {
		fields.Add(field.Name, field.Value)
	}
	return fields
}

// approvalOfHeld shows no query, which may hold a token.
func (g *Guard) approvalOfHeld(sending Sending, level tools.Risk, concerns []risk.Concern) *ask.Approval {
	at := site.Of(sending.Address)
	shown := ask.Details{
		Tool: sending.Tool.Name, Risk: level, Concerns: concerns, Site: at, Address: sending.Address, Target: sending.Target,
		Scopes: g.scopes(at, level, concerns), Round: sending.Round, Held: true,
	}
	exact := sha256.New()
	for i, request := range sending.Requests {
		exact.Write([]byte(request.ID))
		if site.Of(request.URL) != at {
			shown.SendsTo = WithoutQuery(request.URL)
		}
		if i < shownHeld {
			shown.Values = append(shown.Values, valuesOfHeld(request)...)
		}
	}
	if more := len(sending.Requests) - shownHeld; more > 0 {
		shown.Values = append(shown.Values, ask.Value{Name: "…", Value: fmt.Sprintf("+%d", more)})
	}
	g.Vault.RedactAll(&shown)
	first := shown.Values[0]
	return &ask.Approval{
		ID:      fmt.Sprintf("%s.held.%.12x", sending.Requests[0].Action, exact.Sum(nil)),
		OwnerID: g.asker.OwnerID, TaskID: g.asker.TaskID, Kind: ask.ActionKind, Action: &shown,
		Summary: summary(sending.Tool.Verb, shown) + heldNotice + first.Name + " " + words.Shorten(first.Value, addressRunes),
	}
}

func valuesOfHeld(request browser.Held) []ask.Value {
	values := []ask.Value{{Name: request.Method, Value: WithoutQuery(request.URL)}}
	for _, field := range request.Fields {
		values = append(values, ask.Value(field))
	}
	return values
}
