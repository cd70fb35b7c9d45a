package api

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"errand/agent/act"
	"errand/agent/batch"
	"errand/agent/gate"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/hub/auth"
)

// NewBatch runs a workflow once for each row.
type NewBatch struct {
	BrowserID string            `json:"browser_id"`
	Mode      gate.Mode         `json:"mode,omitempty" enum:"assistive,supervised,autonomous"`
	Rows      []workflow.Values `json:"rows" minItems:"1" maxItems:"5000"`
	TryFirst  bool              `json:"try_first,omitempty" doc:"Run the first row, and hold the rest."`
	Repeats   workflow.Repeats  `json:"repeats,omitempty" enum:"skip,send" doc:"What becomes of a row whose values another batch of the workflow has sent. Without it, the row is skipped if that batch is under 12 hours old. One that another batch left unconfirmed is never sent."`
	Consent   string            `json:"consent,omitempty" doc:"The digest of the workflow's consent, which approves it. Without it, each step that needs approval asks."`

	Tabs            int      `json:"tabs,omitempty" minimum:"1" maximum:"8" doc:"How many rows run at once in each browser. Default: 1."`
	OtherBrowserIDs []string `json:"other_browser_ids,omitempty" maxItems:"15" doc:"Further browsers that share the rows. A browser's token cannot name any."`
}

// ChosenRows narrows a request to some rows of a batch.
type ChosenRows struct {
	Rows []int `json:"rows,omitempty" maxItems:"5000" doc:"Their numbers. With none, all."`
}

// Rerun runs rows again. Without a choice those are the failed ones, and nothing that was or may have been sent is sent again.
type Rerun struct {
	ChosenRows
	Unconfirmed tasks.Choice `json:"unconfirmed,omitempty" enum:"taken,again" doc:"What the user has found on the site for the unconfirmed or skipped rows that are named: it has them, or they are to be sent again."`
}

// RowCorrection gives a row other values.
type RowCorrection struct {
	Params workflow.Values `json:"params" doc:"All of them."`
}

type correctRow struct {
	ID     string `path:"id"`
	Number int    `path:"number"`
	Body   RowCorrection
}

func (s *Server) mountBatches() {
	route(s, browsers, roomy(op(http.MethodPost, "/workflows/{id}/sheet", "readSheet", "Read a CSV or xlsx file, or a pasted table, and match its columns to parameters")), s.readSheet)
	route(s, browsers, roomy(creates("/workflows/{id}/batches", "startBatch", "Run a workflow once for each row")), s.startBatch)
	route(s, browsers, op(http.MethodGet, "/workflows/{id}/batches", "listBatches", "List a workflow's batches, newest first"),
		func(ctx context.Context, caller auth.Caller, in *pagedByID) (*withBody[List[workflow.Batch]], error) {
			if _, err := s.Store.Workflow(ctx, caller.OwnerID, in.ID); err != nil {
				return nil, err
			}
			return list(s.Store.Batches(ctx, caller.OwnerID, in.ID, in.window()))
		})
	route(s, browsers, op(http.MethodGet, "/batches/{id}", "getBatch", "Get a batch's progress"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*withBody[workflow.Batch], error) {
			return reply(s.Store.Batch(ctx, caller.OwnerID, in.ID))
		})
	route(s, browsers, op(http.MethodDelete, "/batches/{id}", "removeBatch", "Delete a batch. A row that is running is finished"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*nothing, error) {
			return nil, s.Store.RemoveBatch(ctx, caller.OwnerID, in.ID)
		})
	route(s, browsers, op(http.MethodGet, "/batches/{id}/rows", "listBatchRows", "List a batch's rows with their results"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*withBody[List[workflow.BatchRow]], error) {
			return list(s.batchRows(ctx, caller, in.ID))
		})
	route(s, browsers, op(http.MethodGet, "/batches/{id}/export", "exportBatch", "Download a batch's rows and results as CSV or xlsx"), s.exportBatch)
	route(s, browsers, op(http.MethodPost, "/batches/{id}/pause", "pauseBatch", "Hold the rows that have not begun"), s.movesRows(workflow.Queued, workflow.Held))
	route(s, browsers, op(http.MethodPost, "/batches/{id}/resume", "resumeBatch", "Run the rows that are held"), s.movesRows(workflow.Held, workflow.Queued))
	route(s, browsers, op(http.MethodPost, "/batches/{id}/rerun", "rerunBatch", "Run the rows that failed again"), s.rerunBatch)
	route(s, browsers, op(http.MethodPut, "/batches/{id}/rows/{number}", "correctBatchRow", "Correct the values of a row that has failed or is held"), s.correctRow)
}

func (s *Server) startBatch(ctx context.Context, caller auth.Caller, in *idAndBody[NewBatch]) (*withBody[workflow.Batch], error) {
	wish := in.Body
	saved, err := s.Store.Workflow(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	batch := workflow.Batch{
		ID: act.NewID(), OwnerID: caller.OwnerID, WorkflowID: saved.ID, BrowserID: wish.BrowserID,
		Mode: wish.Mode, Repeats: wish.Repeats, CreatedAt: time.Now(), Tabs: max(wish.Tabs, 1),
	}
	for _, id := range wish.OtherBrowserIDs {
		if !slices.Contains(batch.Browsers(), id) {
			batch.OtherBrowserIDs = append(batch.OtherBrowserIDs, id)
		}
	}
	for _, id := range batch.Browsers() {
		if err := s.needBrowser(ctx, caller, id); err != nil {
			return nil, err
		}
	}
	if batch.Tabs > 1 && saved.LogsInAsSeveral(wish.Rows) {
		return nil, invalid("tabs", loginsDiffer.New())
	}
	if batch.Approved, err = s.approved(ctx, saved, wish.Consent); err != nil {
		return nil, err
	}
	rows := make([]workflow.BatchRow, len(wish.Rows))
	for i, params := range wish.Rows {
		if _, err := saved.Values(params); err != nil {
			return nil, refusal(http.StatusUnprocessableEntity, inRow.New("row", i+1, "reason", err))
		}
		rows[i] = workflow.BatchRow{BatchID: batch.ID, OwnerID: caller.OwnerID, Number: i + 1, Params: params, State: workflow.Queued}
		if wish.TryFirst && i > 0 {
			rows[i].State = workflow.Held
		}
	}
	if _, err := s.Store.KeepWorkflow(ctx, caller.OwnerID, saved.ID); err != nil {
		return nil, err
	}
	if err := s.Store.AddBatch(ctx, batch, rows); err != nil {
		return nil, err
	}
	s.Batches.Wake(batch)
	return reply(s.Store.Batch(ctx, caller.OwnerID, batch.ID))
}

func (s *Server) movesRows(from, to workflow.RowState) func(context.Context, auth.Caller, *idAndBody[*ChosenRows]) (*withBody[workflow.Batch], error) {
	return func(ctx context.Context, caller auth.Caller, in *idAndBody[*ChosenRows]) (*withBody[workflow.Batch], error) {
		chosen := cmp.Or(in.Body, &ChosenRows{})
		return reply(s.moveRows(ctx, caller, in.ID, workflow.RowMove{From: []workflow.RowState{from}, To: to, Numbers: chosen.Rows}))
	}
}

func (s *Server) rerunBatch(ctx context.Context, caller auth.Caller, in *idAndBody[*Rerun]) (*withBody[workflow.Batch], error) {
	wish := cmp.Or(in.Body, &Rerun{})
	if wish.Unconfirmed != "" && len(wish.Rows) == 0 {
		return nil, invalid("rows", rowsNeeded.New())
	}
	return reply(s.moveRows(ctx, caller, in.ID, batch.Rerun(wish.Rows, wish.Unconfirmed)))
}

func (s *Server) moveRows(ctx context.Context, caller auth.Caller, id string, move workflow.RowMove) (workflow.Batch, error) {
	moved, err := s.Store.Batch(ctx, caller.OwnerID, id)
	if err == nil && move.To == workflow.Queued {
		err = s.mayResume(ctx, caller, moved)
	}
	if err != nil {
		return moved, err
	}
	if err := s.Store.MoveRows(ctx, caller.OwnerID, id, move); err != nil {
		return moved, err
	}
	s.Batches.Wake(moved)
	return s.Store.Batch(ctx, caller.OwnerID, id)
}

// mayResume wants a caller who may use all of a batch's browsers, and one of those that is still paired.
func (s *Server) mayResume(ctx context.Context, caller auth.Caller, batch workflow.Batch) (err error) {
	for _, id := range batch.Browsers() {
		if err := mayUse(caller, id); err != nil {
			return err
		}
	}
	for _, id := range batch.Browsers() {
		if err = s.needBrowser(ctx, caller, id); err == nil {
			break
		}
	}
	return err
}

func (s *Server) correctRow(ctx context.Context, caller auth.Caller, in *correctRow) (*nothing, error) {
	corrected, err := s.Store.Batch(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	saved, err := s.Store.Workflow(ctx, caller.OwnerID, corrected.WorkflowID)
	if err != nil {
		return nil, err
	}
	if _, err := saved.Values(in.Body.Params); err != nil {
		return nil, invalid("params", err)
	}
	return nil, s.Store.CorrectRow(ctx, caller.OwnerID, in.ID, in.Number, in.Body.Params)
}

func (s *Server) batchRows(ctx context.Context, caller auth.Caller, id string) ([]workflow.BatchRow, error) {
	if _, err := s.Store.Batch(ctx, caller.OwnerID, id); err != nil {
		return nil, err
	}
	return s.Store.BatchRows(ctx, caller.OwnerID, id)
}
