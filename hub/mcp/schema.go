package mcp

import (
	"context"
	"encoding/json"
	"maps"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// inputSchema gives each argument one type. A pointer would get a list of two, for which Gemini refuses the whole request.
func inputSchema[In any]() *jsonschema.Schema {
	schema, err := jsonschema.For[In](nil)
	if err != nil {
		panic(err)
	}
	for _, argument := range schema.Properties {
		if len(argument.Types) == 2 && argument.Types[0] == "null" {
			argument.Type, argument.Types = argument.Types[1], nil
		}
	}
	return schema
}

// dropNulls takes an argument that is null as left out, since some models write every argument.
func dropNulls(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (_ sdk.Result, err error) {
		var arguments map[string]json.RawMessage
		if call, isCall := request.(*sdk.CallToolRequest); isCall && json.Unmarshal(call.Params.Arguments, &arguments) == nil {
			maps.DeleteFunc(arguments, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
			if call.Params.Arguments, err = json.Marshal(arguments); err != nil {
				return nil, err
			}
		}
		return next(ctx, method, request)
	}
}
