// Package risk judges what an action puts at stake, from the element that the browser resolved and the facts around it.
// A page's words may raise a level. They never lower one below what its structure shows: a request, a card, a password.
package risk

import (
	"cmp"
	"net/http"
	"slices"

	"errand/agent/browser"
	"errand/agent/tools"
	"errand/internal/card"
	"errand/internal/words"
)

// Concern is a reason to ask the user. Grants are stored by it.
type Concern string

// The concerns.
const (
	Flow     Concern = "flow" // what was read on one site may reach another
	CloseTab Concern = "close_tab"
	Upload   Concern = "upload"
	Replay   Concern = "replay" // of a workflow, as of any tool that is high by itself
	Commit   Concern = "commit" // it agrees to something, or changes things for others, and is none of the below
	Send     Concern = "send"
	Remove   Concern = "remove"
	Password Concern = "password"
	Secret   Concern = "secret" // a stored secret, in a field that is not for one
	Card     Concern = "card"
	Delete   Concern = "delete" // or ends something for good
	Pay      Concern = "pay"
)

// Level is what a concern raises an action to.
func (c Concern) Level() tools.Risk {
	switch c {
	case Flow:
		return tools.Medium
	case Password, Secret, Card, Delete, Pay:
		return tools.Critical
	}
	return tools.High
}

var byGravity = []Concern{"", Commit, Remove, Send, Password, Delete, Pay}

// Gravest returns the one of a press's concerns that weighs most.
func Gravest(concerns ...Concern) Concern {
	return slices.MaxFunc(append(concerns, ""), func(a, b Concern) int {
		return slices.Index(byGravity, a) - slices.Index(byGravity, b)
	})
}

// Click judges a click on an element of the page at an address. It returns "" for an ordinary one, as all here do.
func Click(element browser.Element, pageURL string) Concern {
	if p := clickOn(element, pageURL); p != nil && !p.onlyOpens() {
		return p.concern()
	}
	return ""
}

// Enter judges the Enter key in an element, which presses a button and sends a field's form.
func Enter(element browser.Element, pageURL string) Concern {
	setting := settingOf(element)
	if setting.Field == nil || setting.Submits {
		return Click(element, pageURL)
	}
	return enterIn(element, pageURL).concern()
}

// Typing judges a value that goes into an element.
func Typing(element browser.Element, value string) Concern {
	field := settingOf(element).Field
	switch {
	case field == nil:
		return Choice(value)
	case isPassword(*field):
		return Password
	case isCard(*field) || card.IsNumber(value):
		return Card
	case field.Type == "select":
		return Pick(element, value)
	}
	return ""
}

// Pick judges the pick of an option in an element. One that waits for a button is judged at that button.
func Pick(element browser.Element, option string) Concern {
	if factsOf(element).Waits {
		return ""
	}
	return Choice(option)
}

// Choice judges the pick of an option, since menus of actions are made of those too, or a drop on a named place.
func Choice(name string) Concern {
	return onlyIf(readName(name).asCommand().deletes(true), Delete)
}

// Dialog judges a yes to a confirm or a prompt.
func Dialog(question string) Concern {
	said := words.Plain(question)
	switch {
	case said == "":
		return ""
	case paysFinally.in(said), ofPaying.in(said) && !ofDeleting.in(said) && !endsHolding(said):
		return Pay
	case ofDeleting.in(said) && ofCharging.in(said):
		return Pay
	case ofDeleting.in(said):
		return Delete
	case passwordFields.in(said):
		return Password
	}
	told := readPassage("", question)
	if told.isRoutine() {
		return told.warns()
	}
	return cmp.Or(Gravest(told.warns(), told.mentions()), Commit)
}

// Visit judges an address. Some sites delete on a plain request, such as /posts/7/delete.
func Visit(address string) Concern { return Request(http.MethodGet, address, nil) }

func settingOf(element browser.Element) browser.Setting {
	return *cmp.Or(element.Setting, &browser.Setting{})
}

func factsOf(element browser.Element) browser.Facts {
	return *cmp.Or(settingOf(element).Facts, &browser.Facts{})
}
