package workflow

import (
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/workflow/token"
	"errand/internal/words"
)

const (
	// longestMessage is how many new lines still read as a page's answer to a step. More are its content.
	longestMessage = 3
	longestLine    = 200
	shortestStem   = 3
)

// effectOf keeps of what followed an action only what confirms it in any run.
func (d *drafter) effectOf(step Step, action RecordedAction) *Effect {
	effect := Effect{Dialog: action.dialog, Columns: action.Columns, Shape: action.Shape, Unseen: action.unseen}
	noteLooks(&effect, action)
	effect.Sends = d.sendingsOf(step, action)
	if !action.surelyRefused() {
		d.noteOutcome(&effect, step, action)
	}
	if encode(effect) == "{}" {
		return nil
	}
	return &effect
}

func (d *drafter) noteOutcome(effect *Effect, step Step, action RecordedAction) {
	effect.Status = pageStatus(action.Receipt, action.After)
	for _, message := range action.Receipt.Errors() {
		effect.Warns = append(effect.Warns, d.values.out(message.Words()))
	}
	effect.Downloads = step.commits() && action.Receipt != nil && len(action.Receipt.Downloads) > 0
	if !step.commits() || action.dialog {
		return
	}
	logsIn := step.OnLogin && slices.ContainsFunc(append(d.Steps, step), func(other Step) bool { return other.Secret != "" })
	if logsIn && action.After != "" {
		effect.Landing = d.addressOf(token.Without(action.After))
		effect.NamesAccount = d.namesAccount(action)
	}
	after := addressPattern(action.After, d.values)
	if after != "" && after != addressPattern(action.Before, d.values) {
		effect.Address = after
		if step.Target.varies() && !strings.HasSuffix(after, "/") {
			effect.Address = after[:strings.LastIndex(after, "/")] + "/*"
		}
		return
	}
	effect.Changes = action.changed
	if !logsIn {
		effect.Shows = d.confirmations(step, action)
	}
}

// sendingsOf leaves out what a link's script asks for as it leads to another page, which a cache may spare it,
// and what scripts send beside a form.
func (d *drafter) sendingsOf(step Step, action RecordedAction) (sends []Sending) {
	leads := action.element().Role == "link" && len(step.Concerns) == 0 && action.After != "" && !samePage(action.Before, action.After)
	for _, request := range ownRequests(action.Receipt, action.Before) {
		sending := Sending{
			Method: request.Method, Address: addressPattern(request.URL, d.values),
			Redirects: request.Then != "", Unanswered: request.State == browser.RequestFailed,
		}
		aside := (leads || action.sentForm()) && !request.Form || request.Refused() && !action.surelyRefused()
		if sending.Address != "" && !aside && !slices.Contains(sends, sending) {
			sends = append(sends, sending)
		}
	}
	return sends
}

func (d *drafter) namesAccount(action RecordedAction) bool {
	account := d.values.in(accountIn(d.Steps))
	return slices.ContainsFunc(action.Shows, func(line string) bool {
		return words.Holds(line, account) && !slices.Contains(messagesIn(action.Receipt), line)
	})
}

// confirmations are the texts that say that a step has worked, as against the data that it brought up. Only a step that
// sent something has any, or the last one, for which no later step can vouch.
func (d *drafter) confirmations(step Step, action RecordedAction) (shows []string) {
	last := !slices.ContainsFunc(d.ahead, func(later RecordedAction) bool { return len(later.Elements) > 0 })
	readNext := len(d.ahead) > 0 && (d.ahead[0].Do.spec().Output || d.ahead[0].Do == Capture) // that is the run's output, and differs from run to run
	submits := last && (d.entered || len(step.Concerns) > 0 || step.Submit)
	if !action.sent() && !last || !action.sent() && readNext {
		return nil
	}
	messages := messagesIn(action.Receipt)
	marked := len(messages) > 0 && (action.sent() || submits)
	lines := action.Shows
	switch {
	case marked:
		lines = messages
	case readNext:
		return nil
	}
	if len(lines) > longestMessage {
		return nil
	}
	for _, line := range lines {
		text := d.values.out(line)
		worded := len(words.Split(withoutNumbers(anyReference.ReplaceAllString(text, " ")))) > 0
		echoes := step.Target != nil && echoesVerb(line, step.Target.Name) || (submits || action.sent()) && text != line
		underWay := strings.HasSuffix(line, "...") || strings.HasSuffix(line, "…")
		// A value that the page has set in other type is not found in it, and would be kept as it was.
		isValue := slices.ContainsFunc(d.Params, func(param Parameter) bool {
			return tells(param.Default) && (words.Holds(text, param.Default) || words.Holds(param.Default, text))
		})
		ofThisRow := slices.ContainsFunc(d.carried, func(value carried) bool {
			return tells(value.text) && words.Holds(anyReference.ReplaceAllString(text, " "), value.text)
		})
		if worded && !underWay && !isValue && !ofThisRow && len(line) <= longestLine && (marked || echoes || last && action.sent()) {
			shows = append(shows, text)
		}
	}
	return shows
}

// echoesVerb reports whether a line has another form of the first word of a button, as "Guest saved" has of "Save".
func echoesVerb(line, name string) bool {
	named := words.Split(words.Fold(name))
	if len(named) == 0 {
		return false
	}
	verb := []rune(named[0])
	stem := string(verb[:min(len(verb), max(len(verb)-2, shortestStem))])
	return len(verb) >= shortestStem && slices.ContainsFunc(words.Split(words.Fold(line)), func(word string) bool {
		return strings.HasPrefix(word, stem) && word != named[0]
	})
}
