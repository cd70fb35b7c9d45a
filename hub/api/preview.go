package api

import (
	"context"
	"net/http"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/hub/auth"
)

const previewedRows = 5

// TablePreview is the start of a table.
type TablePreview struct {
	browser.Table
	TotalRows int `json:"total_rows"`
}

func (s *Server) mountTablePreview() {
	route(s, browsers, op(http.MethodGet, "/files/{id}/preview", "previewTable", "Get a table's first rows"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*withBody[TablePreview], error) {
			file, err := s.Store.File(ctx, caller.OwnerID, in.ID)
			if err != nil {
				return nil, err
			}
			if file.Kind != act.Table {
				return nil, invalid("id", notATable.New())
			}
			table, err := tableIn(file)
			total := len(table.Rows)
			start := browser.Table{Name: table.Name, Columns: table.Columns, Rows: table.Rows[:min(total, previewedRows)]}
			return reply(TablePreview{start, total}, err)
		})
}
