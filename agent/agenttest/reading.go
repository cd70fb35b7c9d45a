package agenttest

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
)

// line is a line of a page, as a model gets it and as a type.
type line struct {
	written string
	typed   browser.Line
	control *browser.Control
}

func (t *Tab) lines() (lines []line) {
	for _, text := range t.Page.Text {
		lines = append(lines, line{written: text, typed: browser.Line{Text: text}})
	}
	for _, c := range t.Page.Controls {
		element := t.describe(c)
		control := &browser.Control{Ref: c.Ref, Role: c.Role, Name: c.Name}
		state := ""
		if element.Filled {
			control.Value = c.shown()
			state = fmt.Sprintf(" = %q", control.Value)
		}
		state = strings.TrimRight(state+" "+element.State, " ")
		lines = append(lines, line{
			written: fmt.Sprintf("[%d] %s%s", c.Ref, element, state), control: control,
			typed: browser.Line{Text: c.Name, Full: c.Name + state, Refs: []int{c.Ref}},
		})
	}
	return lines
}

func add(result *browser.Result, lines []line, fresh bool) {
	for _, l := range lines {
		l.typed.Fresh = fresh
		result.Text += "\n" + l.written
		result.Lines = append(result.Lines, l.typed)
		if l.control != nil {
			result.Controls = append(result.Controls, *l.control)
		}
	}
}

func (t *Tab) place(read bool) *browser.Page {
	page := &browser.Page{URL: t.URL, Title: t.Page.Title}
	if read {
		page.Fingerprint = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, t.Page.Text)))
	}
	if t.dialog != nil {
		page.Dialog = true
		page.Question = t.dialog.question
	}
	return page
}

func (t *Tab) reading(part, maxChars int) browser.Result {
	const headerChars = 100
	parts, size := [][]line{nil}, headerChars
	for _, l := range t.lines() {
		size += len(l.written) + 1
		if size > maxChars {
			parts = append(parts, nil)
			size = headerChars + len(l.written)
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], l)
	}
	if part > len(parts) {
		return browser.Failure(browser.FaultArguments, "The page has %d parts.", len(parts))
	}
	header := fmt.Sprintf("%s (%s) part %d of %d", t.Page.Title, t.URL, part, len(parts))
	result := browser.Result{OK: true, Text: header, Part: part, Parts: len(parts), Page: t.place(true)}
	add(&result, parts[part-1], false)
	return result
}

// arrived is the result of an action that has led to another document.
func (t *Tab) arrived(did string, maxChars int) browser.Result {
	result := t.reading(1, maxChars)
	result.Text = did + "\n" + result.Text
	result.Lead = did
	result.Changed = true
	result.Navigated = true
	for i := range result.Lines {
		result.Lines[i].Fresh = true
	}
	return result
}

func (t *Tab) report(result *browser.Result, before []line) {
	now := t.lines()
	gone := len(now) < len(before)
	fresh := slices.DeleteFunc(now, func(l line) bool {
		return slices.ContainsFunc(before, func(old line) bool { return old.written == l.written })
	})
	result.Changed = result.Changed || gone || len(fresh) > 0
	if len(fresh) > 0 {
		result.Text += "\nNow shown:"
		add(result, fresh, true)
	}
	if !result.Changed {
		result.Text += "\nNothing changed on the page."
	}
}

func (t *Tab) find(query string) browser.Result {
	found := slices.DeleteFunc(t.lines(), func(l line) bool {
		return !strings.Contains(strings.ToLower(l.written), strings.ToLower(query))
	})
	result := browser.Result{OK: true, Text: fmt.Sprintf("%d matches:", len(found))}
	add(&result, found, false)
	return result
}

func (t *Tab) extract(like browser.Extract) browser.Result {
	table := t.Page.Table
	shared := func(name string) bool { return slices.Contains(table.Columns, name) }
	if table == nil || t.Page.Pager != nil && like.Columns != nil && !slices.ContainsFunc(like.Columns, shared) {
		return browser.Failure(browser.FaultNotFound, "The page has no table.")
	}
	text := fmt.Sprintf("A table of %d rows.\n%s", len(table.Rows), strings.Join(table.Columns, " | "))
	for _, row := range table.Rows {
		text += "\n" + strings.Join(row, " | ")
	}
	return browser.Result{OK: true, Text: text, Table: table, Pager: t.pager()}
}

func (t *Tab) glance() browser.Result {
	content := &browser.Content{}
	for _, text := range t.Page.Text {
		content.Blocks = append(content.Blocks, browser.Block{Text: text})
	}
	result := browser.Result{OK: true, Page: t.place(false), Content: content, Table: t.Page.Table}
	if pager := t.Page.Pager; pager != nil && (pager.Next != nil || pager.Back != nil) {
		result.Pager = &browser.Pager{Pages: 2}
	}
	return result
}

func (t *Tab) layout() browser.Result {
	layout := &browser.Layout{}
	for _, l := range t.lines() {
		layout.Lines = append(layout.Lines, browser.LaidLine{Line: l.typed, Written: l.written})
		if l.control != nil {
			layout.Controls = append(layout.Controls, *l.control)
		}
	}
	return browser.Result{OK: true, Page: t.place(false), Layout: layout}
}

func (t *Tab) pager() *browser.Pager {
	found := t.Page.Pager
	if found == nil {
		return nil
	}
	listed := func(c *Control) *browser.Control {
		if c == nil {
			return nil
		}
		return &browser.Control{Ref: t.describe(c).Ref, Role: c.Role, Name: c.Name}
	}
	pager := found.Pager
	pager.Back = listed(found.Back)
	pager.Next = listed(found.Next)
	if found.OnScroll != nil {
		pager.LastRow = listed(t.Page.Controls[0]).Ref
	}
	return &pager
}

func (t *Tab) inspect() browser.Result {
	page := t.place(false)
	inspection := &browser.Inspection{Own: t.own, Dialog: page.Question, Text: strings.Join(t.Page.Text, "\n")}
	for _, c := range t.Page.Controls {
		if c.Href != "" {
			inspection.Links = append(inspection.Links, c.Href)
		}
	}
	return browser.Result{OK: true, Page: page, Inspection: inspection}
}
