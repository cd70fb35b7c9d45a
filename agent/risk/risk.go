// Package risk judges what an action puts at stake, from the element that the browser resolved and its form. Nothing
// that a page says lowers a level, and the page's running text plays no part.
package risk

import (
	"regexp"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/tools"
	"errand/internal/card"
	"errand/internal/site"
)

// Concern is a reason to ask the user. Grants are stored by it.
type Concern string

// The concerns.
const (
	Flow     Concern = "flow" // what was read on one site may reach another
	CloseTab Concern = "close_tab"
	Upload   Concern = "upload"
	Replay   Concern = "replay" // of a workflow, as of any tool that is high by itself
	Send     Concern = "send"
	Remove   Concern = "remove"
	Password Concern = "password"
	Secret   Concern = "secret" // a stored secret, in a field that is not for one
	Card     Concern = "card"
	Delete   Concern = "delete"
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

// Click judges a click on an element of the page at an address. It returns "" for an ordinary one, as all here do.
func Click(element browser.Element, pageURL string) Concern {
	setting := settingOf(element)
	if setting.Field != nil && !setting.Submits && setting.Reaches == "" {
		return ""
	}
	names := []string{plain(element.Name), plain(setting.Reaches)}
	if leadsAway(element) && !setting.Submits {
		return link(names, element.Href)
	}
	sends := setting.Submits || !slices.Contains([]string{"tab", "option", "combobox", "checkbox", "radio", "switch", "page"}, element.Role) &&
		!harmlessWords.MatchString(names[0])
	return press(names, setting.Form, setting.Submits, sends, pageURL)
}

// Enter judges the Enter key in an element, which presses a button and sends a field's form.
func Enter(element browser.Element, pageURL string) Concern {
	setting := settingOf(element)
	if setting.Field == nil || setting.Submits {
		return Click(element, pageURL)
	}
	form := browser.Form{}
	if setting.Form != nil {
		form = *setting.Form
	}
	typedIn := *setting.Field
	typedIn.Value = "typed" // it may be filled by this very action
	form.Fields = append(slices.Clone(form.Fields), typedIn)
	return press([]string{plain(form.Button)}, &form, true, true, pageURL)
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
		return Choice(value)
	}
	return ""
}

// Choice judges the pick of an option, since menus of actions are made of those too, or a drop on a named place.
func Choice(name string) Concern {
	name = plain(name)
	if deleteWords.MatchString(name) && !passingThings.MatchString(name) {
		return Delete
	}
	return ""
}

// Dialog judges a yes to a confirm or a prompt.
func Dialog(question string) Concern {
	switch question = plain(question); {
	case payMention.MatchString(question):
		return Pay
	case deleteMention.MatchString(question):
		return Delete
	case passwordWords.MatchString(question):
		return Password
	}
	return ""
}

// Visit judges an address. Some sites delete on a plain request, such as /posts/7/delete.
func Visit(address string) Concern {
	parsed := site.Parse(address)
	orders := segments(parsed.Path)
	for _, match := range orderInQuery.FindAllStringSubmatch(parsed.Tail, -1) {
		orders = append(orders, plain(match[1]))
	}
	if slices.ContainsFunc(orders, deletePath.MatchString) && identifier.MatchString(parsed.Path+parsed.Tail) {
		return Delete
	}
	return ""
}

var orderInQuery = regexp.MustCompile(`(?i)[?&](?:action|do|op|cmd)=([^&#]+)`)

// link is lenient: most links that speak of paying or deleting lead to a page about it.
func link(names []string, href string) Concern {
	for _, name := range names {
		switch short := strings.Count(name, " ") < 4; {
		case short && finalPayWords.MatchString(name):
			return Pay
		case short && Choice(name) != "":
			return Delete
		}
	}
	return Visit(href)
}

// press judges a button. It submits if the browser will send the form, and sends if the page's script may.
func press(names []string, form *browser.Form, submits, sends bool, pageURL string) Concern {
	says := func(pattern *regexp.Regexp) bool { return slices.ContainsFunc(names, pattern.MatchString) }
	holds := contentOf(form)
	atCheckout := inPath(checkoutPath, pageURL) || submits && inPath(checkoutPath, holds.action)
	switch {
	case says(finalPayWords), says(payWords) && !says(notPaying),
		submits && holds.cardField, sends && holds.card,
		atCheckout && (says(confirmWords) || submits && !holds.onlySearch && !says(searchWords) && !says(harmlessWords)):
		return Pay
	case says(deleteWords) && !says(passingThings), submits && inPath(deletePath, holds.action):
		return Delete
	case sends && holds.password:
		return Password
	case says(publishWords), sends && holds.message,
		says(sendWords) && (holds.prose || !says(replyWords) && (says(messageWords) || holds.fields == 0)):
		return Send
	case says(removeWords) && !says(passingThings):
		return Remove
	}
	return ""
}

// replyWords open a composer when there is none yet.
var replyWords = leading(`reply|comment`, `responder|comentar`, `repondre|commenter`, `antworten|kommentieren`)

func settingOf(element browser.Element) browser.Setting {
	if element.Setting == nil {
		return browser.Setting{}
	}
	return *element.Setting
}

// leadsAway tells a link to another page from one that a script works as a button.
func leadsAway(element browser.Element) bool {
	to, _, _ := strings.Cut(element.Href, "#")
	here, _, _ := strings.Cut(element.FrameURL, "#")
	toAnchor := len(element.Href) > len(to)+1
	return strings.HasPrefix(to, "http") && (to != here || toAnchor) && element.Role != "button"
}

func segments(path string) []string {
	parts := strings.Split(path, "/")
	for i, part := range parts {
		parts[i] = plainKey(part)
	}
	return parts
}

func inPath(pattern *regexp.Regexp, address string) bool {
	return slices.ContainsFunc(segments(site.Parse(address).Path), pattern.MatchString)
}
