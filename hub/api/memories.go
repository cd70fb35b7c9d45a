package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"errand/agent/tasks"
	"errand/hub/auth"
	"errand/internal/site"
	"errand/search"
)

// NewMemory adds a memory.
type NewMemory struct {
	Type       search.Type `json:"type" enum:"preference,extracted_data,page_summary,workflow_learning,conversation"`
	Text       string      `json:"text" maxLength:"20000"`
	Title      string      `json:"title,omitempty" maxLength:"300"`
	URL        string      `json:"url,omitempty" maxLength:"8000" doc:"Where it came from. Unless it is a preference, it then counts as that page's words."`
	Importance float64     `json:"importance,omitempty" exclusiveMinimum:"0" maximum:"1"`
	Pinned     bool        `json:"pinned,omitempty"`
}

// MemoryEdit changes the fields that it has.
type MemoryEdit struct {
	Text       *string  `json:"text,omitempty" maxLength:"20000"`
	Title      *string  `json:"title,omitempty" maxLength:"300"`
	Importance *float64 `json:"importance,omitempty" minimum:"0" maximum:"1"`
	Pinned     *bool    `json:"pinned,omitempty"`
}

type (
	findMemories struct {
		Q        string      `query:"q" maxLength:"20000" doc:"Plain words. Without it, the last written come first."`
		Type     search.Type `query:"type" enum:"preference,extracted_data,page_summary,workflow_learning,conversation"`
		Site     string      `query:"site" maxLength:"300" doc:"A host, with its subdomains."`
		Offset   int         `query:"offset" minimum:"0" maximum:"1000000"`
		Limit    int         `query:"limit" minimum:"1" maximum:"500" default:"50"`
		ForModel bool        `query:"for_model" doc:"Leaves out the words of preferences that were deleted or replaced, as a task's recall does."`
	}
	undoReplacing struct {
		ID       string `path:"id"`
		KeepBoth bool   `query:"keep_both" doc:"The newer preference stays too."`
	}
	editMemory struct {
		ID   string `path:"id"`
		Body MemoryEdit
	}
)

func (s *Server) mountMemories() {
	route(s, browsers, creates("/memories", "addMemory", "Add a memory. It takes the place of one that it repeats or contradicts"), s.addMemory)
	route(s, browsers, op(http.MethodGet, "/memories", "findMemories", "Search memories, the best match first"), s.findMemories)
	route(s, browsers, op(http.MethodGet, "/memories/{id}", "getMemory", "Get a memory"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*withBody[search.Memory], error) {
			found, err := s.Store.Memories(ctx, caller.OwnerID, search.Selection{IDs: []string{in.ID}})
			if len(found) == 0 {
				return nil, memoryFault(in.ID, false, err)
			}
			return reply(found[0], nil)
		})
	route(s, browsers, op(http.MethodPatch, "/memories/{id}", "editMemory", "Change or pin a memory"), s.editMemory)
	route(s, browsers, op(http.MethodDelete, "/memories/{id}", "removeMemory", "Remove a memory"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*nothing, error) {
			count, err := s.Memory.Forget(ctx, caller.OwnerID, search.Selection{IDs: []string{in.ID}})
			return nil, memoryFault(in.ID, count > 0, err)
		})
	route(s, browsers, op(http.MethodPost, "/memories/{id}/undo", "undoReplacing", "Bring back the preferences that this one replaced, in its place"),
		func(ctx context.Context, caller auth.Caller, in *undoReplacing) (*nothing, error) {
			found, err := s.Memory.Reinstate(ctx, caller.OwnerID, in.ID, in.KeepBoth)
			return nil, memoryFault(in.ID, found, err)
		})
	s.mountMemoryCare()
}

func (s *Server) addMemory(ctx context.Context, caller auth.Caller, in *withBody[NewMemory]) (*withBody[search.Memory], error) {
	wish := in.Body
	memory, err := s.Memory.Keep(ctx, search.Memory{
		OwnerID: caller.OwnerID, Type: wish.Type, Text: wish.Text, Title: wish.Title, URL: wish.URL,
		Importance: wish.Importance, Pinned: wish.Pinned, Untrusted: wish.URL != "" && wish.Type != search.Preference,
	})
	return reply(memory, unprocessable(err))
}

func (s *Server) findMemories(ctx context.Context, caller auth.Caller, in *findMemories) (_ *withBody[List[search.Hit]], err error) {
	query := search.Query{Filter: search.Filter{Type: in.Type}, Text: in.Q, Offset: in.Offset, Limit: in.Limit, ForModel: in.ForModel}
	if in.Site != "" {
		if query.Site, err = hostOf("site", in.Site); err != nil {
			return nil, err
		}
	}
	return list(s.Memory.Search(ctx, caller.OwnerID, query))
}

func (s *Server) editMemory(ctx context.Context, caller auth.Caller, in *editMemory) (*withBody[search.Memory], error) {
	memory, found, err := s.Memory.Edit(ctx, caller.OwnerID, in.ID, func(memory *search.Memory) {
		set(&memory.Text, in.Body.Text)
		set(&memory.Title, in.Body.Title)
		set(&memory.Importance, in.Body.Importance)
		set(&memory.Pinned, in.Body.Pinned)
	})
	return reply(memory, memoryFault(in.ID, found, err))
}

func hostOf(field, written string) (string, error) {
	host, err := site.Entry(written)
	if err != nil {
		return "", invalid(field, err)
	}
	return host, nil
}

func memoryFault(id string, found bool, err error) error {
	if err == nil && !found {
		return fmt.Errorf("memory %.60q was %w", id, tasks.ErrNotFound)
	}
	return unprocessable(err)
}

func unprocessable(err error) error {
	if why, refused := errors.AsType[search.RefusedError](err); refused {
		return refusal(http.StatusUnprocessableEntity, why)
	}
	return err
}
