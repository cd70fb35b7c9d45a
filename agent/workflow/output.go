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
)

const (
	maxReadParts   = 10
	maxOutputRunes = 100_000
	shownRows      = 20
)

// readWhole is read_page for a step, whose reader is a person: every part, with controls as their names.
func readWhole(ctx context.Context, call *tools.Call) (whole browser.Result, err error) {
	var text []string
	for part := 1; part <= min(max(whole.Parts, 1), maxReadParts); part++ {
		read, err := call.Look(ctx, browser.Op{Read: &browser.Read{Part: part}})
		if err != nil || !read.OK {
			return read, err
		}
		page, _, _ := strings.Cut(read.Text, "\nSince the last reply:")
		whole, text = read, append(text, strings.Split(page, "\n")[1:]...)
	}
	if whole.Parts > maxReadParts {
		text = append(text, fmt.Sprintf("(Parts %d to %d of the page were not read.)", maxReadParts+1, whole.Parts))
	}
	whole.Text = control.ReplaceAllString(strings.Join(text, "\n"), "$1")
	return whole, nil
}

// pulled is the tables with the same columns, one below the other.
type pulled struct {
	browser.Table
	files  []string
	latest [][]string // the rows of the last of them
}

// add leaves out the rows that a list still shows after "Load more".
func (p *pulled) add(rows [][]string, file string) {
	fresh := rows
	if had := len(p.latest); len(rows) > had && slices.EqualFunc(rows[:had], p.latest, slices.Equal) {
		fresh = rows[had:]
	}
	p.Rows, p.files, p.latest = append(p.Rows, fresh...), append(p.files, file), rows
}

// gather reads the output steps' results from the journal.
func (p *Player) gather(ctx context.Context) (texts []string, tables []pulled, err error) {
	for _, id := range p.Outputs {
		action, err := p.Actor.Journal.FindAction(ctx, p.Session.OwnerID, id)
		if err != nil || action == nil {
			return nil, nil, errors.Join(err, fmt.Errorf("read the output of %s", id))
		}
		if len(action.Files) == 0 {
			texts = append(texts, control.ReplaceAllString(action.Text, "$1"))
			continue
		}
		var table browser.Table
		file, err := p.Library.File(ctx, p.Session.OwnerID, action.Files[0].ID)
		if err == nil {
			err = json.Unmarshal(file.Data, &table)
		}
		if err != nil {
			return nil, nil, err
		}
		if at := slices.IndexFunc(tables, func(other pulled) bool { return slices.Equal(other.Columns, table.Columns) }); at >= 0 {
			tables[at].add(table.Rows, file.ID)
		} else {
			tables = append(tables, pulled{table, []string{file.ID}, table.Rows})
		}
	}
	return texts, tables, nil
}

// output puts together what the run has read, and has the model answer from it if the workflow says so.
func (p *Player) output(ctx context.Context) (Output, error) {
	texts, tables, err := p.gather(ctx)
	if err != nil {
		return Output{}, err
	}
	var output Output
	forModel := slices.Clone(texts)
	for i, table := range tables {
		file := table.files[0]
		if len(table.files) > 1 {
			if file, err = p.saveTable(ctx, i, table); err != nil {
				return output, err
			}
		}
		output.Tables = append(output.Tables, file)
		texts, forModel = append(texts, tableText(table.Table, shownRows)), append(forModel, tableText(table.Table, len(table.Rows)))
	}
	if output.Text = fmt.Sprintf("%.*s", maxOutputRunes, strings.Join(texts, "\n\n")); output.Text == "" {
		output.Text = fmt.Sprintf("Done: %d of the workflow's steps ran.", p.Done)
	}
	last := p.Definition.Steps[len(p.Definition.Steps)-1]
	if last.Do != Ask || last.Skip {
		return output, nil
	}
	answer, err := p.Host.Write(ctx, p.Values.in(last.Value), fmt.Sprintf("%.*s", maxOutputRunes, strings.Join(forModel, "\n\n")))
	if errors.Is(err, ErrNoModel) {
		output.Text += "\n\n(The model step was left out: " + err.Error() + ".)"
		return output, nil
	}
	output.Text = answer + "\n\n(Written by the model, from what this run read.)"
	return output, err
}

// saveTable makes the joined table the file of an action, like any other table.
func (p *Player) saveTable(ctx context.Context, number int, table pulled) (string, error) {
	join := tools.Tool{Name: "join_tables", Risk: tools.Safe, Run: func(context.Context, *tools.Call) (browser.Result, error) {
		return browser.Result{OK: true, Text: fmt.Sprintf("Joined %d tables into %d rows.", len(table.files), len(table.Rows)), Table: &table.Table}, nil
	}}
	action, err := p.Actor.Do(ctx, p.Session, act.Request{ID: fmt.Sprint(p.id(), ".table", number), Tool: join, Arguments: "{}", Mode: p.Mode})
	if err != nil || len(action.Files) == 0 {
		return "", errors.Join(err, fmt.Errorf("join the tables: %s", action.Text))
	}
	return action.Files[0].ID, nil
}

func tableText(table browser.Table, limit int) string {
	line := func(cells []string) string {
		return "| " + strings.Join(mapped(cells, strings.NewReplacer("|", `\|`, "\n", " ").Replace), " | ") + " |"
	}
	lines := []string{line(table.Columns), strings.Repeat("|---", len(table.Columns)) + "|"}
	for _, row := range table.Rows[:min(len(table.Rows), limit)] {
		lines = append(lines, line(row))
	}
	if len(table.Rows) > limit {
		lines = append(lines, fmt.Sprintf("\n%d rows in all; the saved table has them.", len(table.Rows)))
	}
	return strings.Join(lines, "\n")
}
