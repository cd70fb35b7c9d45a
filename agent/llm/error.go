package llm

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"errand/internal/failure"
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
	InThought     bool          // with CodeTruncated, thinking took room that the reply needed

	refusal string // the words with which the server refused the form of the request
	noPage  bool   // a web server's own 404, rather than an API's

	cause *failure.Failure
	cure  failure.Kind
	whole *failure.Failure // the cure around the cause
}

func (e *Error) Error() string {
	return strings.TrimSpace(e.Cause + " " + e.Cure)
}

// Failure gives the cause and the cure with their keys and parameters.
func (e *Error) Failure() *failure.Failure {
	if e.whole == nil || e.whole.Message != e.Error() { // made or changed by hand
		return &failure.Failure{Code: string(e.Code), Message: e.Error()}
	}
	return e.whole
}

// WrongAddress reports whether something answered that is no model's API, or has another scheme or certificate.
func (e *Error) WrongAddress() bool {
	return notAnAPI.Is(e.cause) || noRoute.Is(e.cause) || redirected.Is(e.cause) || cannotReach.Is(e.cause) && !e.MayPass
}

// Unaddressed returns a copy whose cause has the name wherever it had the address's host, in its parameters too.
func (e *Error) Unaddressed(address, name string) *Error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" {
		return e
	}
	names := strings.NewReplacer(parsed.Host, name, parsed.Hostname(), name)
	renamed := *e
	renamed.Cause = names.Replace(e.Cause)
	if e.cause != nil {
		renamed.word(replaced(e.cause, names), e.cure)
	}
	return &renamed
}

// ForMember returns a copy for someone who cannot change backends: a cure that needs an admin says to ask one.
func (e *Error) ForMember() *Error {
	told := *e
	if !slices.Contains(anyonesCures, e.cure) {
		told.word(e.cause, cureAskAdmin)
	}
	return &told
}

func replaced(f *failure.Failure, words *strings.Replacer) *failure.Failure {
	if f == nil {
		return nil
	}
	changed := *f
	changed.Message = words.Replace(f.Message)
	changed.Cause = replaced(f.Cause, words)
	changed.Params = map[string]string{}
	for name, value := range f.Params {
		changed.Params[name] = words.Replace(value)
	}
	changed.Phrases = nil
	for _, phrase := range f.Phrases {
		changed.Phrases = append(changed.Phrases, replaced(phrase, words))
	}
	return &changed
}

// EmptyReply is the failure of a reply with neither words nor a call.
func EmptyReply() *Error {
	return passing(CodeBadReply, emptyReply.New(), cureOtherModel)
}

// Superseded is the failure of a request whose backend was changed or replaced meanwhile. It passes at the next try.
func Superseded() *Error {
	return cureless(superseded)
}

func cureless(kind failure.Kind) *Error {
	return &Error{Code: Code(kind.Code), Cause: kind.English, MayPass: true, whole: kind.New()}
}

// NoRoom is the failure of a context that the goal and the tools fill.
func NoRoom(contextTokens int) *Error {
	return lasting(CodeContextOverflow, noRoom.New("tokens", contextTokens), cureShorten)
}

func lasting(code Code, cause *failure.Failure, cure failure.Kind) *Error {
	cause.Code = string(code)
	e := &Error{Code: code}
	e.word(cause, cure)
	return e
}

func passing(code Code, cause *failure.Failure, cure failure.Kind) *Error {
	e := lasting(code, cause, cure)
	e.MayPass = true
	return e
}

// word sets the cause and the cure. The pairs fill the cure's blanks.
func (e *Error) word(cause *failure.Failure, cure failure.Kind, pairs ...any) {
	e.cause, e.cure = cause, cure
	e.Cause = cause.Message
	e.whole = cause
	e.advise(cure, pairs...)
}

// advise adds a sentence to the cure.
func (e *Error) advise(cure failure.Kind, pairs ...any) {
	e.whole = cure.New(append(pairs, "cause", e.whole)...)
	e.Cure = strings.TrimPrefix(e.whole.Message, e.Cause+" ")
}
