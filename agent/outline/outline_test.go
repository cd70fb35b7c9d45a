package outline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/browser"
	"errand/agent/budget"
)

// sketch builds a layout. A line that starts with "!" is a button of that name.
type sketch struct{ browser.Layout }

func (s *sketch) lines(texts ...string) {
	for _, text := range texts {
		line := browser.LaidLine{Line: browser.Line{Text: text}, Written: text}
		if name, isButton := strings.CutPrefix(text, "!"); isButton {
			ref := len(s.Controls) + 1
			s.Controls = append(s.Controls, browser.Control{Ref: ref, Role: "button", Name: name})
			line = browser.LaidLine{Line: browser.Line{Text: name, Refs: []int{ref}}, Written: fmt.Sprintf("[%d] button %q", ref, name)}
		}
		s.Lines = append(s.Lines, line)
	}
}

func (s *sketch) item(texts ...string) {
	s.Regions = append(s.Regions, browser.Region{From: len(s.Lines), To: len(s.Lines) + len(texts), Item: true})
	s.lines(texts...)
}

func (s *sketch) list(count int, item func(i int) []string) {
	from := len(s.Lines)
	for i := range count {
		s.item(item(i)...)
	}
	s.Regions = append(s.Regions, browser.Region{From: from, To: len(s.Lines)})
}

// archiveRef is that of the button in the mailbox's row 31.
const archiveRef = 105

func mailbox() *sketch {
	s := &sketch{}
	s.lines("!Settings")
	s.list(40, func(i int) []string { return []string{fmt.Sprint("!Folder ", i)} })
	s.list(50, func(i int) []string {
		subject := fmt.Sprint("Weekly notes ", i)
		if i == 31 {
			subject = "Boiler repairs from Ines"
		}
		return []string{"!Flag", subject, "Here is what has happened since the last time that I wrote to you.", "!Archive"}
	})
	return s
}

const archiving = "Archive the mail about the boiler repair"

func TestARowThatBearsOnTheGoalComesWhole(t *testing.T) {
	outline := Of(Request{Layout: mailbox().Layout, Goal: archiving, Tokens: 400})
	assert.Regexp(t, `\[104\] button "Flag"\nBoiler repairs from Ines\n.*\n\[105\] button "Archive"`, outline.Text)
	assert.Equal(t, []int{archiveRef}, outline.Likely)
	assert.Contains(t, outline.Text, `"Settings"`)
	assert.Contains(t, outline.Text, `"Folder 0"`)
	assert.NotContains(t, outline.Text, `"Folder 39"`)
	assert.LessOrEqual(t, budget.Estimate(outline.Text), 400)
}

func TestADialogComesFirst(t *testing.T) {
	before, after := mailbox(), mailbox()
	from := len(after.Lines)
	after.lines("Are you sure?", "!Cancel", "!Archive it")
	for i := range after.Lines[from:] {
		after.Lines[from+i].Front = true
	}
	outline := Of(Request{Layout: after.Layout, Before: &before.Layout, Goal: archiving, Tokens: 400, Tried: []int{archiveRef}})
	assert.True(t, strings.HasPrefix(outline.Text, "(In front:)\nAre you sure?\n"), outline.Text)
	assert.Equal(t, []int{len(after.Controls)}, outline.Likely)
}

func TestWhatWasShownOrTriedIsNotOfferedAgain(t *testing.T) {
	request := Request{Layout: mailbox().Layout, Goal: archiving, Tokens: 400}
	first := Of(request)
	request.Told = first.Lines
	second := Of(request)
	assert.NotEmpty(t, second.Controls)
	assert.False(t, slices.ContainsFunc(second.Controls, func(c browser.Control) bool { return slices.Contains(first.Controls, c) }))

	request.Before = &request.Layout
	request.Tried = []int{archiveRef}
	assert.Empty(t, Of(request).Likely, "neither that row, nor the same button of another")
}

func TestAnArticleWithNoneOfTheGoalsWordsShowsItsStart(t *testing.T) {
	s := &sketch{}
	s.lines("!Home")
	for i := range 40 {
		s.lines(fmt.Sprintf("Paragraph %d. ", i) + strings.Repeat("The river rose in the night. ", 5))
	}
	for _, reading := range []bool{false, true} {
		outline := Of(Request{Layout: s.Layout, Goal: "Dlaczego?", Tokens: 500, Reading: reading})
		assert.Contains(t, outline.Text, "Paragraph 1.")
		assert.Equal(t, reading, strings.Contains(outline.Text, "Paragraph 5."))
	}
}

func TestAroundGivesOnlyTheRowsWithTheWords(t *testing.T) {
	around := Around(Request{Layout: mailbox().Layout, Goal: "Ines", Tokens: 400})
	assert.Len(t, around.Lines, 4)
	assert.Equal(t, archiveRef, around.Controls[1].Ref)
}

func FuzzAnyRegionsFit(f *testing.F) {
	f.Add([]byte{0, 9, 3, 200, 5, 5, 7, 2, 8, 30}, 300)
	f.Fuzz(func(t *testing.T, bounds []byte, tokens int) {
		s := mailbox()
		for pair := range slices.Chunk(bounds[:len(bounds)/2*2], 2) {
			s.Regions = append(s.Regions, browser.Region{From: int(pair[0]) - 1, To: int(pair[1]), Item: pair[0]%2 == 0})
		}
		tokens %= 5000
		assert.LessOrEqual(t, budget.Estimate(Of(Request{Layout: s.Layout, Goal: archiving, Tokens: tokens}).Text), max(tokens, 0)*11/10)
	})
}
