package scheduler

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"errand/agent/ask"
	"errand/internal/failure"
	"errand/internal/words"
)

// In returns the news with its title and its message in a language. The approval is the one that it tells of, if any.
func (n News) In(language failure.Language, approval ask.Approval) News {
	if language == nil {
		return n
	}
	if headline := language["chrome.news_"+strings.ReplaceAll(string(n.Event), ".", "_")]; headline != "" {
		n.Title = strings.TrimSuffix(n.Title, headlines[n.Event]) + headline
	}
	if n.Event == NeedsApproval {
		n.Title = language["chrome.noticeUser"]
	}
	if approval.Action != nil {
		n.Message = brief(stepIn(language, *approval.Action))
	} else if wording := cmp.Or(n.Wording, approval.Wording); wording != nil {
		n.Message = brief(language.Say(wording))
	}
	return n
}

// control is one as a model is told of it: its ref, its role, which is an English word, and its quoted name.
var control = regexp.MustCompile(`(?:(?:\[\d+\] )?[\w-]+ )?"(.*?)"($|, | \()`)

// stepIn says what an approval's card does, but for the values, which are not sent to a webhook.
func stepIn(language failure.Language, step ask.Details) string {
	var lines []string
	for _, concern := range step.Concerns {
		lines = append(lines, language["concern."+string(concern)])
	}
	target := control.ReplaceAllString(step.Target, language.Quote("${1}")+"${2}")
	lines = append(lines, words.Shorten(cmp.Or(language["tool."+step.Tool], step.Tool)+" "+target, 140), words.Shorten(step.Address, 200))
	if step.Resend {
		lines = append(lines, language["approval.resend"])
	}
	if step.Lasting {
		lines = append(lines, language["approval.lasting"])
	}
	if about := step.About; about != nil && about.Row == "" && about.Count > 0 {
		lines = append(lines, language.Text("step.selected", "number", strconv.Itoa(about.Count)), words.Shorten(strings.Join(about.Selected, "; "), 200))
	} else if about != nil {
		lines = append(lines, words.Shorten(cmp.Or(about.Row, about.Heading+" "+about.Text), 160))
	}
	if round := step.Round; round != nil {
		lines = append(lines, language.Text("step.round", "number", strconv.Itoa(round.Number), "of", strconv.Itoa(round.Of)), round.Item)
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}
