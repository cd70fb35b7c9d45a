package memory

import (
	"context"
	"regexp"
	"slices"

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
	Page  browser.Page
	Text  string      // as the model got it
	Shown budget.Page // of a reading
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

var figure = regexp.MustCompile(`\d+(?:[.,]\d+)*`)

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
	answer.Sites = r.Sites
	answer.Untrusted = len(r.Sites) > 0 || r.Acted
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
		summary.Text = budget.Head(r.Answer, answerTokens)
		summary.Sites = r.Sites
		return summary, true
	}
	var whole budget.Page
	for _, reading := range r.Readings {
		whole.Add(reading.Shown.Lines, reading.Shown.Controls)
	}
	if budget.Estimate(whole.Prose()) > summaryTokens {
		summary.Text = whole.Excerpt(page.Title, summaryTokens)
	}
	return summary, false
}

// Capture keeps the main sentences of a page that the user is looking at, unless its summary still holds. It reports
// whether it did.
func Capture(ctx context.Context, library *search.Library, page search.Memory, shown budget.Page) (bool, error) {
	known, err := library.Summary(ctx, page.OwnerID, page.URL, page.Fingerprint)
	if known != nil || err != nil {
		return false, err
	}
	// Before the cut, which could leave half of a secret.
	safe, err := library.WithoutSecrets(ctx, page.OwnerID, shown.Lines.Plain())
	if err != nil {
		return false, err
	}
	lines := budget.LinesOf(safe)
	if len(lines) == len(shown.Lines) { // unless a secret ran over several
		for i, line := range shown.Lines {
			lines[i].Heading = line.Heading
			lines[i].Refs = line.Refs
		}
	}
	shown.Lines = lines
	page.Type = search.PageSummary
	page.Untrusted = true
	page.Text = shown.Excerpt(page.Title, captureTokens)
	if page.Text == "" {
		return false, nil
	}
	_, err = library.Keep(ctx, page)
	return err == nil, err
}

// Matching returns the lines of a reading that hold a word of the purpose's subject.
func Matching(reading budget.Page, purpose string, tokens int) string {
	subject := subjectOf(purpose)
	matching := budget.Page{Controls: reading.Controls}
	follows := false // a value often stands on the line after its name
	for _, line := range reading.Lines {
		matches := shared(subject, search.Terms(line.Text)) > 0
		if matches || follows {
			matching.Lines = append(matching.Lines, line)
		}
		follows = matches
	}
	return matching.Excerpt(purpose, tokens)
}
