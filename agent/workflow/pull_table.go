package workflow

import (
	"cmp"
	"context"
	"slices"
	"time"

	"errand/agent/browser"
	"errand/agent/tools"
	"errand/agent/workflow/pull"
)

var noTable = sentence(CodeNoTarget, "no_table", "The table is not on the page at {address}.")

// tableLike asks for the table that a step extracted when it was recorded.
func tableLike(step Step) browser.Extract {
	effect := cmp.Or(step.Effect, &Effect{})
	return browser.Extract{Columns: effect.Columns, Shape: effect.Shape, Title: effect.Title}
}

// extractArguments adds none. It waits for the table that the step is to extract.
func (p *Player) extractArguments(ctx context.Context, step Step, _ tools.Args) error {
	if step.Target != nil {
		return nil
	}
	_, err := p.awaitTable(ctx, step)
	return err
}

// extractAsRecorded is extract_data for a step, which wants its own table and not the page's largest.
func extractAsRecorded(ctx context.Context, call *tools.Call, step Step) (browser.Result, error) {
	op := tableLike(step)
	op.Ref = call.Ref()
	op.Sweep = true
	op.Patient = true
	op.Link = step.Name != ""
	result, err := call.Send(ctx, browser.Op{Extract: &op})
	if result.Table != nil && len(result.Table.Keys) == len(result.Table.Columns) && step.Effect != nil && len(step.Effect.Places) > 0 {
		result.Table = new(asPlaced(*result.Table, *step.Effect))
	}
	return result, err
}

// asPlaced calls the columns of cards as they were called when the list was picked: "text 2" is another text once a
// badge before it is gone. A place that only some cards had may be empty in all.
func asPlaced(table browser.Table, recorded Effect) browser.Table {
	placed := table
	placed.Columns = nil
	placed.Keys = slices.Clone(table.Keys)
	var taken []string
	for _, place := range recorded.Places {
		taken = append(taken, place.Name)
	}
	for x, key := range table.Keys {
		name := pull.FreeName(table.Columns[x], slices.Concat(taken, placed.Columns))
		if at := slices.IndexFunc(recorded.Places, func(place Field) bool { return place.Value == key }); at >= 0 {
			name = recorded.Places[at].Name
		}
		placed.Columns = append(placed.Columns, name)
	}
	placed.Rows = slices.Clone(table.Rows)
	for _, place := range recorded.Places {
		if slices.Contains(placed.Keys, place.Value) || slices.Contains(recorded.Columns, place.Name) {
			continue
		}
		placed.Columns = append(placed.Columns, place.Name)
		placed.Keys = append(placed.Keys, place.Value)
		for y, row := range placed.Rows {
			placed.Rows[y] = append(slices.Clone(row), "")
		}
	}
	return placed
}

// awaitTable waits for a step's table to have rows. One that stays empty is no failure.
func (p *Player) awaitTable(ctx context.Context, step Step) (shown sighting, err error) {
	_, err = poll(ctx, func(waited time.Duration) (bool, error) {
		page, err := p.seek(ctx, step, browser.Seek{}, waited)
		if err != nil || !page.OK {
			return false, err
		}
		shown, err = p.sightTable(ctx, tableLike(step))
		return shown.rows > 0, err
	})
	if err == nil && (shown.table == nil || p.hasStrayed(step)) {
		err = stop(noTable, "address", p.Address)
	}
	return shown, err
}

// hasStrayed reports whether a step that knows nothing of its table is not where its login led when it was recorded.
func (p *Player) hasStrayed(step Step) bool {
	if !p.SkippedLogin || tableLike(step).Columns != nil {
		return false
	}
	steps := p.Stack[0].Steps
	_, to := loginIn(steps)
	if to == 0 || steps[to-1].Effect == nil || steps[to-1].Effect.Address == "" {
		return false
	}
	return !isAt(p.Address, steps[to-1].Effect.Address, false)
}

// sighting is what a page shows of a list. It has no digest where the list is not there.
type sighting struct {
	digest string
	rows   int
	table  *browser.Table
	pager  *browser.Pager // nil if the extension cannot tell
}

func (s sighting) way() browser.Pager { return *cmp.Or(s.pager, &browser.Pager{}) }

func (p *Player) sightTable(ctx context.Context, like browser.Extract) (sighting, error) {
	page, err := p.look(ctx, browser.Op{Extract: &like})
	table := page.Table
	switch {
	case table == nil:
		return sighting{}, err
	case page.Pager == nil && !sharesHalf(table.Columns, like.Columns):
		return sighting{}, nil
	case page.Pager != nil && page.Pager.Menu && table.Shape != "" && like.Ref == 0 && like.Shape == "":
		return sighting{}, nil
	}
	return sighting{digest: shortDigest(table.Rows), rows: len(table.Rows), table: table, pager: page.Pager}, nil
}

// sightPage stands in for sightTable where the pages hold no table.
func (p *Player) sightPage(ctx context.Context) (sighting, error) {
	page, err := p.look(ctx, browser.Op{Whole: &browser.Whole{}})
	if page.Content == nil {
		return sighting{}, err
	}
	return sighting{digest: shortDigest([][]string{page.Content.Lines}), rows: len(page.Content.Lines)}, nil
}
