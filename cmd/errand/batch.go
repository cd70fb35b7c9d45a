package main

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"errand/agent/workflow"
	"errand/hub/api"
	"errand/hub/client"
)

type batchCommand struct {
	Remote
	List    listBatches `cmd:"" help:"List a workflow's batches, newest first."`
	Show    showBatch   `cmd:"" help:"List a batch's rows with their results."`
	Pause   pauseBatch  `cmd:"" help:"Hold the rows that have not begun."`
	Resume  resumeBatch `cmd:"" help:"Run the rows that are held."`
	Correct correctRow  `cmd:"" help:"Change the values of a row that has failed or is held."`
	Rerun   rerunBatch  `cmd:"" help:"Run the failed rows again. Nothing is sent twice unless you choose that for the row."`
}

type listBatches struct{ namedWorkflow }

func (c listBatches) Run(ctx context.Context, hub *client.Client, out Output) error {
	saved, err := hub.PickWorkflow(ctx, c.Workflow)
	if err != nil {
		return err
	}
	path := "/workflows/" + saved.ID + "/batches"
	return printList(ctx, hub, out, path, "ID STARTED DONE FAILED UNCONFIRMED SKIPPED LEFT", func(batch workflow.Batch) []any {
		counts := batch.Counts
		return []any{
			batch.ID, batch.CreatedAt, counts[workflow.RowDone], counts[workflow.RowFailed], counts[workflow.RowUnconfirmed],
			counts[workflow.RowSkipped], counts[workflow.Held] + counts[workflow.Queued] + counts[workflow.RowRunning],
		}
	})
}

type namedBatch struct {
	ID string `arg:"" help:"The batch's id."`
}

func batchPath(id string) string { return "/batches/" + url.PathEscape(id) }

// order moves rows, and follows those that then run.
func (c namedBatch) order(ctx context.Context, hub *client.Client, out Output, verb string, wish any) error {
	before, err := client.List[workflow.BatchRow](ctx, hub, batchPath(c.ID)+"/rows")
	if err != nil {
		return err
	}
	if err := hub.Do(ctx, http.MethodPost, batchPath(c.ID)+"/"+verb, wish, nil); err != nil {
		return err
	}
	return followBatch(ctx, hub, out, c.ID, before)
}

type showBatch struct{ namedBatch }

func (c showBatch) Run(ctx context.Context, hub *client.Client, out Output) error {
	return printList(ctx, hub, out, batchPath(c.ID)+"/rows", "ROW STATE VALUES RESULT", func(row workflow.BatchRow) []any {
		var values []string
		for _, name := range slices.Sorted(maps.Keys(row.Params)) {
			values = append(values, row.Params[name])
		}
		return []any{row.Number, row.State, strings.Join(values, ", "), whole(row.Result)}
	})
}

type pauseBatch struct{ namedBatch }

func (c pauseBatch) Run(ctx context.Context, hub *client.Client, out Output) error {
	var batch workflow.Batch
	if err := hub.Do(ctx, http.MethodPost, batchPath(c.ID)+"/pause", nil, &batch); err != nil {
		return err
	}
	return out.print(batch, "Rows held: %d.", batch.Counts[workflow.Held])
}

type resumeBatch struct{ namedBatch }

func (c resumeBatch) Run(ctx context.Context, hub *client.Client, out Output) error {
	return c.order(ctx, hub, out, "resume", nil)
}

type rerunBatch struct {
	namedBatch
	Rows []int `env:"-" placeholder:"N,N" help:"Only these rows. --unconfirmed needs them."`
	choiceFlag
}

func (c rerunBatch) Run(ctx context.Context, hub *client.Client, out Output) error {
	return c.order(ctx, hub, out, "rerun", api.Rerun{ChosenRows: api.ChosenRows{Rows: c.Rows}, Unconfirmed: c.Unconfirmed})
}

type correctRow struct {
	namedBatch
	Row int `arg:"" help:"The row's number."`
	workflowParams
}

func (c correctRow) Run(ctx context.Context, hub *client.Client, out Output) error {
	rows, err := client.List[workflow.BatchRow](ctx, hub, batchPath(c.ID)+"/rows")
	if err != nil {
		return err
	}
	if c.Row < 1 || c.Row > len(rows) {
		return fmt.Errorf("the batch has the rows 1 to %d", len(rows))
	}
	correction := api.RowCorrection{Params: workflow.Values{}}
	maps.Copy(correction.Params, rows[c.Row-1].Params)
	maps.Copy(correction.Params, c.Param)
	if err := hub.Do(ctx, http.MethodPut, fmt.Sprint(batchPath(c.ID), "/rows/", c.Row), correction, nil); err != nil {
		return err
	}
	return out.print(correction, "Row %d is corrected. `errand batch rerun %s` runs the failed rows.", c.Row, c.ID)
}
