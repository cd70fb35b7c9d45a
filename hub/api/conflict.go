package api

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"
)

// conflict is a 409 whose type a program can act on, or put in its user's language.
func conflict(code, detail string) error {
	return &huma.ErrorModel{Type: "urn:errand:" + code, Status: http.StatusConflict, Title: http.StatusText(http.StatusConflict), Detail: detail}
}
