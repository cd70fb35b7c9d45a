package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"unicode"

	"errand/agent/workflow"
	"errand/agent/workflow/sheet"
	"errand/hub/api"
	"errand/hub/client"
)

type tableFlags struct {
	Encoding string   `env:"-" placeholder:"LABEL" help:"The table's encoding, such as windows-1251. Default: it is found out."`
	Sheet    string   `env:"-" placeholder:"NAME" help:"The workbook's sheet. Default: the one whose header fits best."`
	Tabs     int      `env:"-" placeholder:"N" help:"How many rows run at once in each browser, up to 8. Default: 1."`
	AlsoIn   []string `env:"-" sep:"none" placeholder:"BROWSER" help:"Another browser that shares the table's rows."`
}

func (c runWorkflow) runTable(ctx context.Context, hub *client.Client, remote Remote, saved workflow.Workflow, browserID string) error {
	terminal := remote.terminal()
	rows, err := c.readRows(saved, terminal)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Table, err)
	}
	consent, err := showConsent(ctx, hub, terminal, saved, fmt.Sprint(len(rows), " rows"))
	if err != nil {
		return err
	}
	if len(consent.Steps)+len(consent.Flows) > 0 && !c.Yes && !terminal.confirm(ctx, "Approve these steps for every row?") {
		return errors.New("the steps were not approved; --yes approves them")
	}
	var batch workflow.Batch
	wish := api.NewBatch{BrowserID: browserID, Mode: c.Mode, Rows: rows, TryFirst: c.Try, Repeats: c.Repeats, Consent: consent.Digest}
	wish.Tabs = c.Tabs
	for _, name := range c.AlsoIn {
		other, err := hub.PickBrowser(ctx, name)
		if err != nil {
			return err
		}
		wish.OtherBrowserIDs = append(wish.OtherBrowserIDs, other.ID)
	}
	if err := hub.Do(ctx, http.MethodPost, "/workflows/"+saved.ID+"/batches", wish, &batch); err != nil {
		return err
	}
	return followBatch(ctx, hub, remote.Output, batch.ID, nil)
}

// showConsent shows what one approval of many runs would cover.
func showConsent(ctx context.Context, hub *client.Client, terminal *terminal, saved workflow.Workflow, runs string) (consent workflow.Consent, err error) {
	if err := hub.Do(ctx, http.MethodGet, "/workflows/"+saved.ID+"/consent", nil, &consent); err != nil {
		return consent, err
	}
	terminal.say("%s, on %s.", runs, strings.Join(consent.Sites, ", "))
	for _, step := range consent.Steps {
		terminal.say("  %s", strings.TrimSuffix(fmt.Sprintf("%s %v", step, step.Concerns), " []"))
	}
	for _, flow := range consent.Flows {
		terminal.say("  %s", flow)
	}
	return consent, nil
}

// readRows wants a column or a --param for every parameter, since a misspelt heading would give each row the default.
func (c runWorkflow) readRows(saved workflow.Workflow, terminal *terminal) ([]workflow.Values, error) {
	data, err := os.ReadFile(c.Table)
	if err != nil {
		return nil, err
	}
	headings := map[string]string{}
	for _, param := range saved.Params {
		if _, fixed := c.Param[param.Name]; !fixed {
			headings[param.Name] = param.Name
		}
	}
	maps.Copy(headings, c.Column)
	table, err := sheet.Read(data, slices.Sorted(maps.Values(headings)), sheet.Options{Encoding: c.Encoding, Sheet: c.Sheet})
	if err != nil {
		return nil, err
	}
	c.preview(table, terminal)
	rows := make([]workflow.Values, len(table.Rows))
	for i, cells := range table.Rows {
		rows[i] = workflow.Values{}
		maps.Copy(rows[i], c.Param)
		for _, name := range slices.Sorted(maps.Keys(headings)) {
			column, found := table.Mapping[headings[name]]
			if !found {
				return nil, fmt.Errorf("no column is named %q, only %q; use --column %s=HEADING or --param %[3]s=VALUE", headings[name], table.Columns, name)
			}
			rows[i][name] = cells[column]
		}
	}
	return rows, nil
}

// preview shows how the file was read, with the first row that has letters which another encoding would change.
func (tableFlags) preview(table sheet.Sheet, terminal *terminal) {
	if len(table.Sheets) > 1 {
		terminal.say("The sheet is %q, of %q; --sheet takes another.", table.Sheet, table.Sheets)
	}
	if table.HiddenRows > 0 {
		terminal.say("Hidden rows are left out: %d.", table.HiddenRows)
	}
	beyondASCII := func(r rune) bool { return r > unicode.MaxASCII }
	telling := slices.IndexFunc(table.Rows, func(cells []string) bool {
		return strings.ContainsFunc(strings.Join(cells, ""), beyondASCII)
	})
	if table.Encoding != "" && telling >= 0 {
		terminal.say("It is read as %s; --encoding names another.", table.Encoding)
	}
	at := max(telling, 0)
	terminal.say("Row %d: %s", at+1, strings.Join(table.Rows[at], " | "))
}
