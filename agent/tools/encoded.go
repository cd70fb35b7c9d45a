package tools

import (
	"encoding/json"
	"reflect"
	"sync"
)

type encodedParams struct {
	params []Param
	json   json.RawMessage
}

var lastEncoded sync.Map // by the tool's name

// ParamsJSON is the schema of the tool's params, which every turn of every task needs. The caller must not change it.
func (t Tool) ParamsJSON() json.RawMessage {
	if last, known := lastEncoded.Load(t.Name); known && reflect.DeepEqual(last.(encodedParams).params, t.Params) {
		return last.(encodedParams).json
	}
	encoded := SchemaOf(t.Params).JSON()
	lastEncoded.Store(t.Name, encodedParams{t.Params, encoded})
	return encoded
}
