package llm

import (
	"strings"
	"time"
)

// Code is the kind of a backend's failure. Tasks end with these codes, so they are part of the API.
type Code string

// The codes.
const (
	CodeAuth             Code = "auth"
	CodeRateLimited      Code = "rate_limited"
	CodeContextOverflow  Code = "context_overflow"
	CodeModelNotFound    Code = "model_not_found"
	CodeLoading          Code = "loading"
	CodeTunnelOffline    Code = "tunnel_offline"
	CodeUnreachable      Code = "unreachable"
	CodeTimeout          Code = "timeout"
	CodeHostRefused      Code = "host_refused"
	CodeToolsUnsupported Code = "tools_unsupported"
	CodeTruncated        Code = "truncated"
	CodeBadReply         Code = "bad_reply"
	CodeServerError      Code = "server_error"
)

// Error is a backend's failure in plain words. It never holds the key.
type Error struct {
	Code          Code
	Cause         string
	Cure          string
	MayPass       bool          // the same request may succeed later
	RetryAfter    time.Duration // the wait that the backend asked for
	ContextTokens int           // with CodeContextOverflow, the limit, where the backend names it
	PromptTokens  int           // with CodeContextOverflow, the backend's count, where it gives one

	refusal string // the words with which the server refused the form of the request
}

func (e *Error) Error() string {
	return strings.TrimSpace(e.Cause + " " + e.Cure)
}
