package api

import (
	"context"
	"net/http"

	"errand/agent/workflow/logbook"
	"errand/hub/auth"
)

func (s *Server) mountStandingFiles() {
	route(s, browsers, op(http.MethodGet, "/standing-files", "listStandingFiles", "List the files that workflows append to"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[logbook.StandingFile]], error) {
			return list(s.Store.StandingFiles(ctx, caller.OwnerID))
		})
	route(s, browsers, op(http.MethodGet, "/standing-files/{id}", "getStandingFile", "Download one, by its id or its name"), s.getStandingFile)
	route(s, browsers, op(http.MethodDelete, "/standing-files/{id}", "removeStandingFile", "Remove one; the next append starts it anew"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*nothing, error) {
			return nil, s.Store.RemoveStandingFile(ctx, caller.OwnerID, in.ID)
		})
}

func (s *Server) getStandingFile(ctx context.Context, caller auth.Caller, in *byID) (*download, error) {
	file, rows, err := s.Store.StandingFile(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	data, mediaType, err := file.Write(rows)
	return attachment(file.Name, mediaType, data), err
}
