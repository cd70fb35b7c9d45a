package workflow

import (
	"cmp"
	"context"
	"slices"
	"time"

	"errand/agent/browser"
	"errand/agent/tools"
)

var noTable = sentence(CodeNoTarget, "no_table", "The table is not on the page at {address}.")

// extractArguments adds none. It waits for the table that the step is to extract.
func (p *Player) extractArguments(ctx context.Context, step Step, _ tools.Args) error {
	if step.Target != nil {
		return nil
	}
	var table *browser.Table
	wanted := cmp.Or(step.Effect, &Effect{}).Columns
	found, err := poll(ctx, func(waited time.Duration) (bool, error) {
		page, err := p.seek(ctx, step, browser.Seek{}, waited)
		if err != nil || !page.OK {
			return false, err
		}
		page, err = p.look(ctx, browser.Op{Extract: &browser.Extract{}})
		table = page.Table
		return table != nil && len(table.Rows) > 0 && (wanted == nil || slices.Equal(table.Columns, wanted)), err
	})
	if found || err != nil {
		return err
	}
	if table != nil && (wanted == nil || sharesHalf(table.Columns, wanted)) {
		return nil
	}
	return stop(noTable, "address", p.Address)
}

func sharesHalf(columns, wanted []string) bool {
	shared := slices.DeleteFunc(mapped(wanted, plain), func(name string) bool { return !slices.Contains(mapped(columns, plain), name) })
	return len(shared)*2 >= len(wanted)
}
