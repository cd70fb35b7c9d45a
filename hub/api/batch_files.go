package api

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"errand/agent/browser"
	"errand/agent/workflow"
	"errand/agent/workflow/sheet"
	"errand/hub/auth"
)

type readSheet struct {
	ID string `path:"id"`
	sheet.Options
	RawBody []byte `contentType:"application/octet-stream"`
}

func (s *Server) readSheet(ctx context.Context, caller auth.Caller, in *readSheet) (*withBody[sheet.Sheet], error) {
	saved, err := s.Store.Workflow(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, param := range saved.Params {
		names = append(names, param.Name)
	}
	table, err := sheet.Read(in.RawBody, names, in.Options)
	if err != nil {
		detail := &huma.ErrorDetail{Location: "table", Message: err.Error(), Value: table.Sheets}
		return nil, invalid("table", err, detail)
	}
	return reply(table, nil)
}

type exportBatch struct {
	ID     string `path:"id"`
	Format string `query:"format" enum:"csv,xlsx" default:"csv"`
}

func (s *Server) exportBatch(ctx context.Context, caller auth.Caller, in *exportBatch) (*download, error) {
	rows, err := s.batchRows(ctx, caller, in.ID)
	if err != nil {
		return nil, err
	}
	used := workflow.Values{}
	for _, row := range rows {
		maps.Copy(used, row.Params)
	}
	names := slices.Sorted(maps.Keys(used))
	table := browser.Table{Columns: slices.Concat([]string{"row"}, names, []string{"state", "result"})}
	for _, row := range rows {
		cells := []string{strconv.Itoa(row.Number)}
		for _, name := range names {
			cells = append(cells, row.Params[name])
		}
		table.Rows = append(table.Rows, append(cells, string(row.State), row.Result))
	}
	return tableAs(in.Format, "batch", table)
}
