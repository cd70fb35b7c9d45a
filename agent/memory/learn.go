package memory

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/goal"
	"errand/internal/words"
	"errand/search"
)

const (
	summaryTokens  = 300
	captureTokens  = 600
	answerTokens   = 600
	tableTokens    = 1000
	minAnswerWords = 4
	minSummaryTerm = 4
)

// Seen is what a tool showed of a page.
type Seen struct {
	Page browser.Page
	Text string
}

// Record is a task that is done.
type Record struct {
	OwnerID, TaskID string
	Goal            goal.Goal
	Answer          string
	Sites           []string      // every host whose words may be in the answer
	Page            *browser.Page // where it ended
	Readings        []Seen
	Tables          []Seen
	Acted           bool
	Summarised      bool // it began with the page's summary, which must not be made younger than it is
}

func titleOf(text string) string { return words.Shorten(text, search.MaxTitle) }

var (
	figure  = regexp.MustCompile(`\d+(?:[.,]\d+)*`)
	control = regexp.MustCompile(`\[\d+\] [\w-]+ "[^"\n]*"`)
	// What the user typed into a form is not the page's text.
	fieldValue = regexp.MustCompile(`(\[\d+\] [\w-]+ "[^"\n]*") = "[^\n]*"`)
	readingAid = regexp.MustCompile(`(?m)^\((\d+ more .*|In front:|The page:|Above the screen:)\)$`)
)

func pageText(reading string) string {
	return readingAid.ReplaceAllString(fieldValue.ReplaceAllString(reading, "$1"), "")
}

// Worth returns what is worth keeping of a task.
func (r Record) Worth() []search.Memory {
	var worth []search.Memory
	for _, table := range r.Tables {
		worth = append(worth, r.memory(search.ExtractedData, table.Page, table.Page.Title, budget.Head(table.Text, tableTokens)))
	}
	summary, isAnswer := r.summary()
	if summary.Text != "" {
		worth = append(worth, summary)
	}
	if isAnswer || r.Summarised && r.Goal.WantsSummary || !r.informative() {
		return worth
	}
	var page browser.Page
	if r.Page != nil {
		page = *r.Page
	}
	answer := r.memory(search.Conversation, page, titleOf(r.Goal.Text), budget.Head(r.Answer, answerTokens))
	answer.Sites, answer.Untrusted = r.Sites, len(r.Sites) > 0 || r.Acted
	// The same question with the same figures in its answer is a repeat, however the model words it.
	answer.RepeatKey = search.RepeatKey(answer.Type, answer.URL, search.Wording(r.Goal.Text), figure.FindAllString(r.Answer, -1))
	return append(worth, answer)
}

func (r Record) memory(kind search.Type, page browser.Page, title, text string) search.Memory {
	return search.Memory{OwnerID: r.OwnerID, TaskID: r.TaskID, Type: kind, URL: search.PageOf(page.URL), Title: title, Text: text, Untrusted: true}
}

// informative is false for small talk, for "Done.", and for a login, whose goal may hold a password in any shape.
func (r Record) informative() bool {
	if len(subjectOf(r.Goal.Text)) == 0 || r.Goal.LogsIn || len(search.Terms(r.Answer)) == 0 {
		return false
	}
	return r.Goal.OnlyAsks || figure.MatchString(r.Answer) || len(search.Terms(r.Answer)) >= minAnswerWords
}

// summary is of the one page that a task read and left as it was. It is the answer, where a summary was asked for, and
// else the page's own main sentences, where that saves anything.
func (r Record) summary() (summary search.Memory, isAnswer bool) {
	if r.Acted || r.Summarised || len(r.Readings) == 0 {
		return summary, false
	}
	page := r.Readings[0].Page
	if page.Fingerprint == "" || search.PageOf(page.URL) == "" ||
		slices.ContainsFunc(r.Readings, func(seen Seen) bool { return seen.Page.Fingerprint != page.Fingerprint }) {
		return summary, false
	}
	summary = r.memory(search.PageSummary, page, page.Title, "")
	summary.Fingerprint = page.Fingerprint
	if r.Goal.WantsSummary && len(search.Terms(r.Answer)) >= minSummaryTerm {
		summary.Text, summary.Sites = budget.Head(r.Answer, answerTokens), r.Sites
		return summary, true
	}
	var text strings.Builder
	for _, reading := range r.Readings {
		text.WriteString(pageText(reading.Text) + "\n")
	}
	if budget.Estimate(control.ReplaceAllString(text.String(), "")) > summaryTokens {
		summary.Text = budget.Excerpt(text.String(), page.Title, summaryTokens)
	}
	return summary, false
}

// Capture keeps the main sentences of a page that the user is looking at, unless its summary still holds. It reports
// whether it did.
func Capture(ctx context.Context, library *search.Library, page search.Memory) (bool, error) {
	known, err := library.Summary(ctx, page.OwnerID, page.URL, page.Fingerprint)
	if known != nil || err != nil {
		return false, err
	}
	// Before the cut, which could leave half of a secret.
	if page.Text, err = library.WithoutSecrets(ctx, page.OwnerID, page.Text); err != nil {
		return false, err
	}
	page.Type, page.Untrusted, page.Text = search.PageSummary, true, budget.Excerpt(pageText(page.Text), page.Title, captureTokens)
	if page.Text == "" {
		return false, nil
	}
	_, err = library.Keep(ctx, page)
	return err == nil, err
}

// Matching returns the lines of a reading that hold a word of the purpose's subject.
func Matching(reading, purpose string, tokens int) string {
	subject := subjectOf(purpose)
	var lines []string
	follows := false // a value often stands on the line after its name
	for line := range strings.Lines(reading) {
		matches := shared(subject, search.Terms(line)) > 0
		if matches || follows {
			lines = append(lines, line)
		}
		follows = matches
	}
	return budget.Excerpt(strings.Join(lines, ""), purpose, tokens)
}
