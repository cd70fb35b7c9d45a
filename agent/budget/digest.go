package budget

import (
	"fmt"
	"slices"
	"strings"

	"errand/internal/words"
)

// minNoteTokens is the least that still says something. When notes would get less, the oldest are merged.
const minNoteTokens = 28

// Digest stands for the turns that have been dropped from a prompt: what was done, and what was found.
type Digest struct {
	Steps        []string `json:"steps,omitempty"`
	DroppedSteps int      `json:"dropped_steps,omitempty"`
	Notes        []Note   `json:"notes,omitempty"`
}

// Note is what one text held that matters to the goal.
type Note struct {
	Source  string `json:"source"`
	Summary string `json:"summary,omitempty"` // in the model's words
	Excerpt string `json:"excerpt,omitempty"` // in the page's, since a small model drops and invents figures
}

func (n Note) text() string {
	return strings.TrimSpace(n.Summary + "\n" + n.Excerpt)
}

func (n Note) String() string {
	return "- " + n.Source + ": " + strings.ReplaceAll(n.text(), "\n", " | ")
}

// Add keeps a note, unless the digest has it already.
func (d *Digest) Add(note Note) {
	if note.text() != "" && !slices.ContainsFunc(d.Notes, func(old Note) bool { return old.Source == note.Source && old.text() == note.text() }) {
		d.Notes = append(d.Notes, note)
	}
}

// Empty reports whether nothing has been dropped.
func (d *Digest) Empty() bool {
	return len(d.Steps)+d.DroppedSteps+len(d.Notes) == 0
}

func (d *Digest) String() string {
	var lines []string
	if len(d.Notes) > 0 {
		lines = append(lines, "Found so far:")
	}
	for _, note := range d.Notes {
		lines = append(lines, note.String())
	}
	return strings.TrimSpace(strings.Join(append(lines, d.stepsText()), "\n"))
}

func (d *Digest) stepsText() string {
	steps := d.Steps
	if d.DroppedSteps > 0 {
		steps = append([]string{fmt.Sprintf("%d earlier steps", d.DroppedSteps)}, steps...)
	}
	if len(steps) == 0 {
		return ""
	}
	return "Done so far: " + strings.Join(steps, "; ")
}

// Fit shrinks the digest to the given size. Steps give way first, then every note is cut to the same length, and only
// then are the oldest notes merged into one by summarise, which may return "".
func (d *Digest) Fit(goal string, tokens int, summarise func(text string, tokens int) string) {
	for len(d.Steps) > 0 && Estimate(d.String()) > tokens && Estimate(d.stepsText()) > tokens/8 {
		d.Steps = d.Steps[1:]
		d.DroppedSteps++
	}
	for len(d.Notes) > 0 && Estimate(d.String()) > tokens {
		room := tokens - Estimate(d.stepsText()) - 8
		sizes := make([]int, len(d.Notes))
		for i, note := range d.Notes {
			sizes[i] = Estimate(note.String()) + 1
		}
		level := Level(sizes, room)
		switch {
		case level >= minNoteTokens:
			for i := range d.Notes {
				d.Notes[i] = d.Notes[i].within(goal, level-1)
			}
			return
		case len(d.Notes) == 1:
			d.Notes = nil
		default:
			d.mergeOldest(goal, room/4, summarise)
		}
	}
}

func (d *Digest) mergeOldest(goal string, tokens int, summarise func(string, int) string) {
	count := max(len(d.Notes)/2, 2)
	var lines []string
	for _, note := range d.Notes[:count] {
		lines = append(lines, strings.TrimPrefix(note.String(), "- "))
	}
	text := strings.Join(lines, "\n")
	merged := Note{Source: "Earlier pages, shortened", Summary: summarise(text, tokens), Excerpt: Excerpt(text, goal, tokens)}
	d.Notes = append([]Note{merged}, d.Notes[count:]...)
}

// within cuts a note to size. The summary goes first while it leaves the excerpt a fair share.
func (n Note) within(goal string, tokens int) Note {
	if Estimate(n.String()) <= tokens {
		return n
	}
	cut := Note{Source: Head(words.Shorten(n.Source, 60), tokens/3)}
	for room := tokens - Estimate(cut.String()); room > 0; room -= 2 {
		cut.Summary = Head(n.Summary, room-min(Estimate(n.Excerpt), room/3))
		cut.Excerpt = Excerpt(n.Excerpt, goal, room-Estimate(cut.Summary))
		if Estimate(cut.String()) <= tokens {
			return cut
		}
	}
	return Note{Source: cut.Source}
}
