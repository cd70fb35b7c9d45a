package api

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/validation"

	"errand/internal/failure"
)

// schemaRules word what the validator says, by the start of its message. What follows that start is the limit.
var schemaRules = []struct {
	message string
	words   failure.Kind
}{
	{"expected string to be not blank", fieldEmpty},
	{validation.MsgExpectedMinLength, fieldShort},
	{validation.MsgExpectedMaxLength, fieldLong},
	{validation.MsgExpectedMinimumNumber, fieldLow},
	{validation.MsgExpectedMaximumNumber, fieldHigh},
	{validation.MsgExpectedMinItems, fieldFew},
	{validation.MsgExpectedMaxItems, fieldMany},
	{validation.MsgExpectedInteger, fieldFraction},
}

// unfitRequest says why Huma has refused a request, or nil if the request is not at fault.
func unfitRequest(ctx huma.Context, problem *ErrorModel) *failure.Failure {
	switch {
	case problem.Status == http.StatusRequestEntityTooLarge:
		return tooLarge.New("megabytes", ctx.Operation().MaxBodyBytes>>20)
	case problem.Status != http.StatusBadRequest && problem.Status != http.StatusUnprocessableEntity:
		return nil
	case len(problem.Errors) > 0:
		return unfitField(*problem.Errors[0])
	case ctx.Header("Content-Type") == "application/octet-stream":
		return emptyFile.New()
	}
	return emptyRequest.New()
}

var lastName = regexp.MustCompile(`\.(\w+)(\[\d+\])*$`)

func unfitField(detail huma.ErrorDetail) *failure.Failure {
	named := lastName.FindStringSubmatch(detail.Location)
	if named == nil {
		return Unreadable.New()
	}
	for _, rule := range schemaRules {
		start, _, _ := strings.Cut(rule.message, "%")
		limit, broken := strings.CutPrefix(detail.Message, start)
		switch {
		case broken && limit == "1" && (rule.words == fieldShort || rule.words == fieldFew):
			return fieldEmpty.New("field", named[1])
		case broken:
			return rule.words.New("field", named[1], "limit", limit)
		}
	}
	return fieldUnfit.New("field", named[1])
}
