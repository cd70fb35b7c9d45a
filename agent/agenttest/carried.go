package agenttest

import (
	"cmp"

	"errand/agent/browser"
)

// InListRow puts a control in a row of a table.
func (c *Control) InListRow(table *browser.Table, number int) *Control {
	c.InRow(table.Rows[number]...)
	c.Meaning.ListRow = &browser.ListRow{Number: number, Columns: table.Columns, Cells: table.Rows[number]}
	return c
}

func (t *Tab) seek(seek browser.Seek) browser.Result {
	result := t.list(func(element browser.Element) bool { return sought(seek, element) })
	result.InRows = seek.InRows != nil
	if seek.Value == nil {
		return result
	}
	result.Captured = &browser.Captured{Texts: t.Page.Values[cmp.Or(seek.Value.Label, seek.Value.Place)]}
	for _, c := range t.Page.Controls {
		switch {
		case seek.Value.Ref == 0 || c.Ref != seek.Value.Ref:
		case c.Type == "password":
			result.Captured = &browser.Captured{Secret: true}
		case c.Takes != "":
			result.Captured.Texts = []string{c.Value}
		default:
			result.Captured.Texts = []string{c.Name}
		}
	}
	return result
}
