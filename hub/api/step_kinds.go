package api

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"errand/agent/workflow"
)

// stepKind is workflow.Kind as the OpenAPI document has it.
type stepKind string

func (stepKind) Schema(huma.Registry) *huma.Schema {
	schema := &huma.Schema{Type: huma.TypeString}
	for _, info := range workflow.Kinds() {
		schema.Enum = append(schema.Enum, string(info.Kind))
	}
	return schema
}

func nameStepKinds(schemas huma.Registry) {
	schemas.RegisterTypeAlias(reflect.TypeFor[workflow.Kind](), reflect.TypeFor[stepKind]())
}
