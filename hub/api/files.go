package api

import (
	"cmp"
	"context"
	"mime"
	"net/http"
	"path"
	"strings"
	"time"

	"errand/agent/act"
	"errand/hub/auth"
	"errand/hub/store"
)

type (
	addFile struct {
		Name    string `query:"name" required:"true" minLength:"1" maxLength:"255"`
		RawBody []byte `contentType:"application/octet-stream"`
	}
	listFiles struct {
		Paging
		Kind act.FileKind `query:"kind" enum:"upload,table,screenshot,download" default:"upload"`
	}
	getFile struct {
		ID     string `path:"id"`
		Format string `query:"format" enum:"csv,json,xlsx" default:"csv" doc:"For a table."`
	}
	download struct {
		Type        string `header:"Content-Type"`
		Disposition string `header:"Content-Disposition"`
		Body        []byte
	}
)

func attachment(name, contentType string, data []byte) *download {
	return &download{Type: contentType, Disposition: mime.FormatMediaType("attachment", map[string]string{"filename": name}), Body: data}
}

func (s *Server) mountFiles() {
	upload := creates("/files", "addFile", "Give the hub a file, of up to 25 MiB, that upload_file may use")
	upload.MaxBodyBytes, upload.BodyReadTimeout = maxUploadBytes, 5*time.Minute
	route(s, browsers, upload, s.addFile)
	route(s, browsers, op(http.MethodGet, "/files", "listFiles", "List files, newest first"),
		func(ctx context.Context, caller auth.Caller, in *listFiles) (*withBody[List[act.FileInfo]], error) {
			return list(s.Store.Files(ctx, caller.OwnerID, in.Kind, in.window()))
		})
	route(s, browsers, op(http.MethodGet, "/files/{id}", "getFile", "Download a file"), s.getFile)
	route(s, browsers, op(http.MethodDelete, "/files/{id}", "removeFile", "Remove a file"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*nothing, error) {
			return nil, s.Store.RemoveFile(ctx, caller.OwnerID, in.ID)
		})
}

func (s *Server) addFile(ctx context.Context, caller auth.Caller, in *addFile) (*withBody[act.FileInfo], error) {
	name := path.Base(strings.ReplaceAll(strings.TrimSpace(in.Name), `\`, "/"))
	if strings.Trim(name, "./") == "" {
		return nil, invalid("name", fileNameNeeded.New())
	}
	kind, _, _ := strings.Cut(cmp.Or(mime.TypeByExtension(path.Ext(name)), http.DetectContentType(in.RawBody)), ";")
	file := act.NewFile(caller.OwnerID, act.Upload, name, kind, in.RawBody)
	return reply(file.FileInfo, s.Store.AddFile(ctx, file))
}

func (s *Server) getFile(ctx context.Context, caller auth.Caller, in *getFile) (*download, error) {
	return downloadFile(ctx, s.Store, caller.OwnerID, *in)
}

func downloadFile(ctx context.Context, rows *store.Store, ownerID string, wanted getFile) (*download, error) {
	file, err := rows.File(ctx, ownerID, wanted.ID)
	if err != nil || file.Kind != act.Table {
		return attachment(file.Name, file.MIME, file.Data), err
	}
	return exportTable(file, wanted.Format)
}

// Exporter gives files as they are downloaded: a table as CSV.
func Exporter(rows *store.Store) func(ctx context.Context, ownerID, id string) (name string, data []byte, err error) {
	return func(ctx context.Context, ownerID, id string) (string, []byte, error) {
		file, err := downloadFile(ctx, rows, ownerID, getFile{ID: id})
		if err != nil {
			return "", nil, err
		}
		_, params, err := mime.ParseMediaType(file.Disposition)
		return params["filename"], file.Body, err
	}
}
