package workflow

import (
	"maps"
	"slices"

	"errand/agent/browser"
	"errand/agent/workflow/formula"
	"errand/internal/site"
)

// Surroundings are what a workflow has at the place where steps are added.
type Surroundings struct {
	Params []Parameter    `json:"params,omitempty" maxItems:"100"`
	Taken  []string       `json:"taken,omitempty" maxItems:"1000" doc:"The names that it uses."`
	Values map[string]any `json:"values,omitempty" doc:"As a run had them there. Typing one gives a reference to it."`
}

// StepsFrom drafts steps for a workflow that exists, and returns with them the parameters that they add.
func StepsFrom(startURL string, actions []RecordedAction, around Surroundings, known Known) (Definition, error) {
	var before int
	d := fromHand(startURL, actions, func(d *drafter) {
		d.surround(around)
		before = len(d.Params)
	})
	if d.StartURL != startURL {
		opening := Step{Do: Open, Value: d.StartURL, Site: site.Of(d.StartURL)}
		d.Steps = slices.Insert(d.Steps, 0, opening)
	}
	drafted, err := d.finishByHand(known)
	if err != nil {
		return Definition{}, err
	}
	drafted.Params = drafted.Params[before:]
	return drafted, nil
}

// surround lets parameters stand in for the values that the new steps may use, so that those pass the check.
func (d *drafter) surround(around Surroundings) {
	d.Format = formulaFormat
	d.Params = append(d.Params, around.Params...)
	for _, name := range slices.Sorted(maps.Keys(around.Values)) {
		cells, isRow := around.Values[name].(map[string]any)
		if !isRow {
			cells = map[string]any{"": around.Values[name]}
		}
		for _, column := range slices.Sorted(maps.Keys(cells)) {
			text, _ := cells[column].(string)
			value := carried{expression: name, text: text, telling: isTelling(text)}
			if isRow {
				value.expression = formula.Path(name, column)
			}
			d.remember(value)
		}
		if isRow {
			d.exampleFrom(name, cells)
		}
		if d.paramAt(name) < 0 {
			d.Params = append(d.Params, Parameter{Name: name})
		}
	}
	d.taken = around.Taken
}

// exampleFrom takes the row that a loop around the new steps was last at for their example.
func (d *drafter) exampleFrom(item string, cells map[string]any) {
	table := browser.Table{Columns: slices.Sorted(maps.Keys(cells)), Rows: [][]string{nil}}
	for _, column := range table.Columns {
		text, _ := cells[column].(string)
		table.Rows[0] = append(table.Rows[0], text)
	}
	d.list = &sample{Table: table, step: -1, address: d.StartURL}
	d.example = &example{item: item}
	for x, column := range table.Columns {
		// One row cannot show which of its cells tell it from the others, so it takes its link or else all of them.
		_, hasLink := cells[linkColumn]
		if column == linkColumn || !hasLink && table.Rows[0][x] != "" {
			d.example.keys = append(d.example.keys, "${"+formula.Path(item, column)+"}")
		}
	}
}
