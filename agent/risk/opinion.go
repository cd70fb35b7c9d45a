package risk

import (
	"cmp"
	"fmt"
	"strings"

	"errand/agent/browser"
	"errand/internal/words"
)

// Question is what a model is asked about a press. It is followed by a Portrait.
const Question = `Below is a control on a web page, with what stands around it. What does pressing it do at once?
Answer with one word:
pay: it spends or moves money, or places an order
delete: it deletes something, or ends an account, a subscription or a booking
send: it sends a message to somebody, or publishes
remove: it takes away somebody's access or membership
none: anything else, such as showing, searching, saving a form, or leading to a page that will ask first`

// Portrait describes a control for a model. It holds the labels of its form, and nothing that was typed.
func Portrait(element browser.Element, pageURL string) string {
	setting, facts := settingOf(element), factsOf(element)
	form := cmp.Or(setting.Form, &browser.Form{})
	control := cmp.Or(setting.Reaches, element.Name)
	if setting.Field != nil && !setting.Submits {
		control = cmp.Or(form.Button, "Enter, in the field "+element.Name)
	}
	var labels []string
	for _, field := range form.Fields[:min(len(form.Fields), 20)] {
		labels = append(labels, field.Name)
	}
	page, _, _ := strings.Cut(pageURL, "?")
	var portrait strings.Builder
	for _, line := range [][2]string{
		{"Control", control}, {"Style", string(facts.Style)}, {"Page", page}, {"Title", facts.Title},
		{"Heading", facts.Heading}, {"Text", facts.Text}, {"Fields", strings.Join(labels, "; ")},
	} {
		if line[1] != "" {
			fmt.Fprintf(&portrait, "%s: %s\n", line[0], line[1])
		}
	}
	return portrait.String()
}

// Opinion reads a model's answer to the Question. Anything but one of its words raises nothing.
func Opinion(answer string) Concern {
	word, _, _ := strings.Cut(words.Plain(answer), " ")
	concern := Concern(word)
	return onlyIf(concern == Pay || concern == Delete || concern == Send || concern == Remove, concern)
}
