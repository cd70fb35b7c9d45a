package api

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/hub/auth"
	"errand/hub/store"
	"errand/internal/failure"
)

// ErrorModel is every refusal. Its detail and errors are for whoever writes a program; its failure is for a person.
type ErrorModel struct {
	huma.ErrorModel
	Failure *failure.Failure `json:"failure,omitempty" doc:"Why, in words for a person, which a client can translate."`
}

// plainError is Huma's own, whose place init takes.
var plainError = huma.NewError

func init() {
	huma.NewError = func(status int, detail string, errs ...error) huma.StatusError {
		return newProblem(status, detail, errs...)
	}
	// Huma calls this one for what it refuses itself, and the guard for what it does.
	huma.NewErrorWithContext = func(ctx huma.Context, status int, detail string, errs ...error) huma.StatusError {
		if made, is := errors.AsType[*ErrorModel](errors.Join(errs...)); is {
			return made
		}
		made := newProblem(status, detail, errs...)
		if made.Failure = unfitRequest(ctx, made); made.Failure != nil {
			made.Detail = made.Failure.Message
		}
		return made
	}
}

func newProblem(status int, detail string, errs ...error) *ErrorModel {
	plain, _ := errors.AsType[*huma.ErrorModel](plainError(status, detail, errs...))
	return &ErrorModel{ErrorModel: *plain}
}

// refusal answers with a status, and with an error's words.
func refusal(status int, why error, details ...error) *ErrorModel {
	made := newProblem(status, why.Error(), details...)
	made.Failure = failure.Of(why)
	return made
}

// forProgram gives a refusal a detail in other words than those that a person reads.
func forProgram(made *ErrorModel, detail string) error {
	made.Detail = detail
	return made
}

// invalid is a 422. The field's name is no part of what a person reads.
func invalid(field string, why error, details ...error) error {
	return forProgram(refusal(http.StatusUnprocessableEntity, why, details...), field+": "+why.Error())
}

// conflict is a 409 whose type a program can act on.
func conflict(code string, why error) error {
	made := refusal(http.StatusConflict, why)
	made.Type = "urn:errand:" + code
	return made
}

// blockedSite is the gate's refusal, whose own words are for a model.
func blockedSite(failed *tools.FailedError) error {
	return forProgram(refusal(http.StatusConflict, act.Why(failed.Result)), failed.Error())
}

// statusOf gives an error its status. The cause of an unexpected one goes to the log, not to the caller.
func statusOf(err error) error {
	var known huma.StatusError
	switch {
	case err == nil || errors.As(err, &known):
		return err
	case errors.Is(err, tasks.ErrNotFound):
		return forProgram(refusal(http.StatusNotFound, gone.New()), err.Error())
	case errors.Is(err, store.ErrConflict):
		rule := strings.TrimPrefix(err.Error(), store.ErrConflict.Error()+": ")
		return refusal(http.StatusConflict, failure.Text(rule, failure.Of(err).Phrases))
	case errors.Is(err, browser.ErrOffline), errors.Is(err, browser.ErrLost):
		return forProgram(refusal(http.StatusConflict, browserAway.New()), err.Error())
	case errors.Is(err, auth.ErrRefused):
		return refusal(http.StatusUnauthorized, secretRefused.New())
	case errors.Is(err, auth.ErrSlowDown):
		return forProgram(refusal(http.StatusTooManyRequests, tooManyTries.New()), err.Error())
	case errors.Is(err, context.Canceled), errors.Is(err, browser.ErrSuspended):
		return refusal(http.StatusServiceUnavailable, interrupted.New())
	}
	slog.Error("a request failed", "error", err)
	return refusal(http.StatusInternalServerError, hubFailed.New())
}
