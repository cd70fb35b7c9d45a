package api

import (
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
)

// MountMCP puts the MCP server at /mcp, for the callers that may call tools directly. It is not REST, so the OpenAPI
// document leaves it out.
func (s *Server) MountMCP(handler http.Handler) {
	guard := s.guard(people, MaxBodyBytes)
	for _, method := range []string{http.MethodPost, http.MethodGet, http.MethodDelete} {
		s.api.Adapter().Handle(&huma.Operation{Method: method, Path: "/mcp"}, func(ctx huma.Context) {
			guard(ctx, func(huma.Context) {
				_ = ctx.SetReadDeadline(time.Now().Add(bodyTimeout)) // without one, a slow body only holds its own connection
				c := humaecho.UnwrapV4(ctx)
				handler.ServeHTTP(c.Response(), c.Request())
			})
		})
	}
}
