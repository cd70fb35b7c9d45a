package api

import (
	"context"
	"encoding/json"
	"net/http"

	"errand/hub/auth"
	"errand/hub/store"
	"errand/internal/words"
)

// ConversationEdit renames a conversation.
type ConversationEdit struct {
	Title string `json:"title" maxLength:"200" pattern:"\\S" patternDescription:"not blank"`
}

type (
	listConversations struct {
		Paging
		Query string `query:"q" maxLength:"200" doc:"Words that must all be in the title, goals, remarks, questions or answers, whole or as the start of a word. Case, accents and punctuation do not count."`
	}
	exportConversation struct {
		ID     string `path:"id"`
		Format string `query:"format" enum:"markdown,json" default:"markdown"`
	}
)

func (s *Server) mountConversations() {
	route(s, browsers, op(http.MethodGet, "/conversations", "listConversations", "List or search conversations, the last used first"),
		func(ctx context.Context, caller auth.Caller, in *listConversations) (*withBody[List[store.ListedConversation]], error) {
			return list(s.Store.FindConversations(ctx, s.History, caller.OwnerID, in.Query, in.window()))
		})
	route(s, browsers, op(http.MethodGet, "/conversations/{id}", "getConversation", "Get a conversation with its tasks and their steps"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*withBody[store.Transcript], error) {
			return reply(s.Store.Transcript(ctx, caller.OwnerID, in.ID))
		})
	route(s, browsers, op(http.MethodPatch, "/conversations/{id}", "editConversation", "Rename a conversation"),
		func(ctx context.Context, caller auth.Caller, in *idAndBody[ConversationEdit]) (*withBody[store.Conversation], error) {
			return reply(s.Store.RenameConversation(ctx, caller.OwnerID, in.ID, words.Line(in.Body.Title)))
		})
	route(s, browsers, op(http.MethodDelete, "/conversations/{id}", "removeConversation", "Remove a conversation with its tasks, their actions and their files"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*nothing, error) {
			return nil, s.Store.RemoveConversation(ctx, caller.OwnerID, in.ID)
		})
	route(s, browsers, op(http.MethodGet, "/conversations/{id}/export", "exportConversation", "Download a conversation"), s.exportConversation)
	s.mountSteering()
	s.mountTablePreview()
}

func (s *Server) exportConversation(ctx context.Context, caller auth.Caller, in *exportConversation) (*download, error) {
	transcript, err := s.Store.Transcript(ctx, caller.OwnerID, in.ID)
	if err != nil {
		return nil, err
	}
	name := fileName(transcript.Title, "conversation")
	if in.Format == "json" {
		data, err := json.MarshalIndent(transcript, "", "  ")
		return attachment(name+".json", "application/json", data), err
	}
	return attachment(name+".md", "text/markdown; charset=utf-8", transcriptMarkdown(transcript)), nil
}
