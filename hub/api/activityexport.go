package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"errand/agent/workflow/sheet"
	"errand/hub/auth"
	"errand/hub/store"
)

type exportActivity struct {
	ActivityQuery
	Format string `query:"format" enum:"csv,json" default:"csv"`
}

// logFormat writes the log in pieces, since it may be far larger than memory.
type logFormat struct {
	contentType, start, between, end string
	entry                            func(store.ActivityEntry) ([]byte, error)
}

var logFormats = map[string]logFormat{
	"csv": {
		contentType: "text/csv; charset=utf-8",
		start:       sheet.ByteOrderMark + "time,duration_ms,task_id,goal,site,tool,target,arguments,risk,state,result,url,browser_id,id\n",
		entry:       func(entry store.ActivityEntry) ([]byte, error) { return sheet.CSVLine(cellsOf(entry)), nil },
	},
	"json": {
		contentType: "application/json", start: `{"items": [`, between: ",\n", end: "]}\n",
		entry: func(entry store.ActivityEntry) ([]byte, error) { return json.Marshal(entry) },
	},
}

func cellsOf(entry store.ActivityEntry) []string {
	var duration, address string
	if entry.EndedAt != nil {
		duration = strconv.FormatInt(entry.EndedAt.Sub(entry.CreatedAt).Milliseconds(), 10)
	}
	if entry.Page != nil {
		address = entry.Page.URL
	}
	return []string{
		entry.CreatedAt.UTC().Format("2006-01-02T15:04:05.000Z"), duration, entry.TaskID, entry.Goal, entry.Site, entry.Tool, entry.Target,
		entry.Arguments, string(entry.Risk), string(entry.State), entry.Text, address, entry.BrowserID, entry.ID,
	}
}

func (s *Server) exportActivity(ctx context.Context, caller auth.Caller, in *exportActivity) (*huma.StreamResponse, error) {
	filter, err := in.filter()
	if err != nil {
		return nil, err
	}
	done, err := s.shares.stream(caller.OwnerID)
	return &huma.StreamResponse{Body: func(out huma.Context) {
		defer done()
		format := logFormats[in.Format]
		file := attachment("errand-activity."+in.Format, format.contentType, nil)
		out.SetHeader("Content-Type", file.Type)
		out.SetHeader("Content-Disposition", file.Disposition)
		response, _ := out.BodyWriter().(http.ResponseWriter)
		if err := s.writeLog(ctx, response, format, caller.OwnerID, filter); err != nil {
			if ctx.Err() == nil {
				slog.Error("an export of the activity was broken off", "error", err)
			}
			panic(http.ErrAbortHandler) // breaks the connection, so that half a file cannot pass for the whole
		}
	}}, err
}

func (s *Server) writeLog(ctx context.Context, response http.ResponseWriter, format logFormat, ownerID string, filter store.ActivityFilter) error {
	pending, separator := bytes.NewBufferString(format.start), ""
	send := func() error {
		control := http.NewResponseController(response)
		if err := control.SetWriteDeadline(time.Now().Add(slowReader)); err != nil {
			return err
		}
		_, err := pending.WriteTo(response)
		return errors.Join(err, control.SetWriteDeadline(time.Time{}))
	}
	for page, err := range s.Store.AllActivity(ctx, ownerID, filter) {
		if err != nil {
			return err
		}
		for _, entry := range page {
			encoded, err := format.entry(entry)
			if err != nil {
				return err
			}
			pending.WriteString(separator)
			pending.Write(encoded)
			separator = format.between
		}
		if err := send(); err != nil {
			return err
		}
	}
	pending.WriteString(format.end)
	return send()
}
