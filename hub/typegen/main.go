// Command typegen prints the documents from which extension/src/gen is generated.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"errand/agent/browser"
	"errand/agent/workflow"
	_ "errand/hub" // links every package that defines a failure
	"errand/hub/api"
	"errand/internal/failure"
)

func main() {
	documents := map[string]func() any{
		"link": linkDocument, "api": apiDocument, "failures": failureSentences, "steps": stepKinds,
	}
	if len(os.Args) != 2 || documents[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: typegen link|api|failures|steps")
		os.Exit(2)
	}
	if err := json.NewEncoder(os.Stdout).Encode(documents[os.Args[1]]()); err != nil {
		fmt.Fprintln(os.Stderr, "typegen:", err)
		os.Exit(1)
	}
}

func apiDocument() any {
	return new(api.Server).Mount(echo.New())
}

// failureSentences gives the English of each failure, under its key among the extension's messages.
func failureSentences() any {
	sentences := map[string]string{}
	for _, kind := range failure.Kinds() {
		sentences["failure."+kind.Key] = kind.English
	}
	return sentences
}

func stepKinds() any { return workflow.Kinds() }

func linkDocument() any {
	schemas := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	schemas.Schema(reflect.TypeFor[browser.HubMessage](), true, "")
	schemas.Schema(reflect.TypeFor[browser.ExtensionMessage](), true, "")
	for _, schema := range schemas.Map() {
		schema.AdditionalProperties = nil // a newer hub may add fields
		for _, property := range schema.Properties {
			plainJSON(property)
		}
	}
	return map[string]any{
		"openapi":    "3.1.0",
		"info":       huma.Info{Title: "Errand socket", Version: fmt.Sprint(browser.Protocol)},
		"components": map[string]any{"schemas": schemas.Map()},
	}
}

// plainJSON keeps integers from becoming bigint.
func plainJSON(schema *huma.Schema) {
	for ; schema != nil; schema = schema.Items {
		schema.Format = ""
	}
}
