package workflow

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tools"
	"errand/agent/workflow/pull"
	"errand/internal/failure"
)

const (
	maxReadParts   = 10
	maxOutputRunes = 100_000
	shownRows      = 20
)

// readWhole is read_page for a step, whose reader is a person: every part, with controls as their names.
func readWhole(ctx context.Context, call *tools.Call, _ Step) (whole browser.Result, err error) {
	var lines browser.Lines
	for part := 1; part <= min(max(whole.Parts, 1), maxReadParts); part++ {
		whole, err = call.Look(ctx, browser.Op{Read: &browser.Read{Part: part}})
		if err != nil || !whole.OK {
			return whole, err
		}
		lines = append(lines, whole.Lines...)
	}
	whole.Text = lines.Markdown()
	whole.Lines = nil // so that the text is the output
	if whole.Parts > maxReadParts {
		whole.Text += "\n(" + unreadParts(whole.Parts).Message + ")"
	}
	return whole, nil
}

func unreadParts(parts int) *failure.Failure {
	return partsUnread.New("first", maxReadParts+1, "last", parts)
}

// gather reads the results of output steps from the journal. It groups the tables that belong together.
func (p *Player) gather(ctx context.Context, ids []string) (texts []string, tables [][]part, err error) {
	var parts []part
	for _, id := range ids {
		action, err := p.Actor.Journal.FindAction(ctx, p.Session.OwnerID, id)
		if err != nil || action == nil {
			return nil, nil, errors.Join(err, fmt.Errorf("read the output of %s", id))
		}
		if action.Tool == tools.Find && len(action.Lines) == 0 {
			p.Phrases.Add(nothingFound.New("words", action.Target)) // as the extension says it
		}
		// The extension starts its text with this, and the lines that it has found do not have it.
		if action.Tool == tools.Find && strings.HasPrefix(action.Text, unsearched.English) {
			if warning := p.say(unsearched); len(action.Lines) > 0 {
				texts = append(texts, warning)
			}
		}
		if action.Parts > maxReadParts {
			p.Phrases.Add(unreadParts(action.Parts))
		}
		switch {
		case len(action.Files) > 0:
			one, err := p.partIn(ctx, *action)
			if err != nil {
				return nil, nil, err
			}
			parts = append(parts, one)
		case len(action.Lines) > 0:
			texts = append(texts, action.Lines.Markdown())
		default:
			texts = append(texts, action.Text)
		}
	}
	return texts, pull.Grouped(parts, sameTable), nil
}

func (p *Player) partIn(ctx context.Context, action act.Action) (part, error) {
	file, err := p.Library.File(ctx, p.Session.OwnerID, action.Files[0].ID)
	if err != nil {
		return part{}, err
	}
	one := part{Pulled: p.Pulled[action.ID], file: file.ID}
	return one, json.Unmarshal(file.Data, &one.Table)
}

// output puts together what the run has read, and has the model answer from it if the workflow says so.
func (p *Player) output(ctx context.Context) (Output, error) {
	texts, tables, err := p.gather(ctx, p.Outputs)
	if err != nil {
		return Output{}, err
	}
	var output Output
	forModel := slices.Clone(texts)
	for i, parts := range tables {
		table, file, err := p.saveJoined(ctx, i, parts)
		if err != nil {
			return output, err
		}
		output.Tables = append(output.Tables, file)
		texts = append(texts, p.tableText(table, shownRows))
		forModel = append(forModel, p.tableText(table, len(table.Rows)))
	}
	output.Text = asOne(texts)
	switch {
	case output.Text != "":
	case p.SkippedCount+p.LeftCount > 0:
		output.Text = p.say(ranForSome)
	default:
		output.Text = p.say(ranToEnd)
	}
	last := p.Definition.Steps[len(p.Definition.Steps)-1]
	if last.Do != Ask || last.Skip || p.Rehearsal != nil {
		return output, nil
	}
	answer, err := p.Host.Write(ctx, p.in(last.Value), asOne(forModel))
	if errors.Is(err, ErrNoModel) {
		output.Text += "\n\n" + p.aside(modelLeftOut, "problem", err)
		return output, nil
	}
	output.Text = answer + "\n\n" + p.aside(writtenByModel)
	return output, err
}

func asOne(texts []string) string {
	return fmt.Sprintf("%.*s", maxOutputRunes, strings.Join(texts, "\n\n"))
}

// saveJoined makes the joined table the file of an action, like any other table.
func (p *Player) saveJoined(ctx context.Context, number int, parts []part) (browser.Table, string, error) {
	if len(parts) == 1 && parts[0].With == nil {
		return parts[0].Table, parts[0].file, nil
	}
	table, _ := chosenColumns(join(parts).Table, parts[0].With) // one that lacks a column is saved whole
	joined := worded(joinedTables.New("tables", len(parts), "rows", len(table.Rows)))
	joined.Table = &table
	action, err := p.log(ctx, fmt.Sprint("table", number), "join_tables", joined)
	if err != nil || len(action.Files) == 0 {
		return table, "", errors.Join(err, fmt.Errorf("join the tables: %s", action.Text))
	}
	return table, action.Files[0].ID, nil
}

// worded is a result for log, whose reader is a person.
func worded(said *failure.Failure) browser.Result {
	return browser.Result{Text: said.Message, Wording: said}
}

// log enters something that the hub has worked out in the run's journal, once for each serial and suffix.
func (p *Player) log(ctx context.Context, suffix, name string, result browser.Result) (act.Action, error) {
	result.OK = true
	tool := tools.Tool{
		Name: name, Risk: tools.Safe,
		Run: func(context.Context, *tools.Call) (browser.Result, error) { return result, nil },
	}
	return p.Actor.Do(ctx, p.Session, act.Request{ID: p.id() + "." + suffix, Tool: tool, Arguments: "{}", Mode: p.Mode})
}

func (p *Progress) tableText(table browser.Table, limit int) string {
	line := func(cells []string) string {
		return "| " + strings.Join(mapped(cells, strings.NewReplacer("|", `\|`, "\n", " ").Replace), " | ") + " |"
	}
	lines := []string{line(table.Columns), strings.Repeat("|---", len(table.Columns)) + "|"}
	for _, row := range table.Rows[:min(len(table.Rows), limit)] {
		lines = append(lines, line(row))
	}
	if len(table.Rows) > limit {
		lines = append(lines, "\n"+p.say(rowsInAll, "count", len(table.Rows)))
	}
	return strings.Join(lines, "\n")
}
