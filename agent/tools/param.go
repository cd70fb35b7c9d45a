package tools

import (
	"bytes"
	"encoding/json"
)

// Type is a JSON Schema type.
type Type string

// The types that arguments have.
const (
	String  Type = "string"
	Integer Type = "integer"
	Number  Type = "number"
	Boolean Type = "boolean"
	Array   Type = "array" // of objects, whose keys are Items
)

// Param is an argument of a tool.
type Param struct {
	Name        string
	Aliases     []string // names that models use instead
	Type        Type
	Description string
	Enum        []string
	Items       []Param
	Required    bool
	Hidden      bool   // accepted but not offered, which saves a model's context
	Rare        bool   // a small model is offered it only with the tools beyond the core
	IsRef       bool   // holds the ref of an element
	Takes       string // with IsRef: the kind of value that the element must accept, as in browser.Element
}

// Schema is a JSON Schema. Properties keep their order, since a model that is held to a schema writes them in it.
type Schema struct {
	Type                 Type       `json:"type,omitempty"`
	Description          string     `json:"description,omitempty"`
	Enum                 []any      `json:"enum,omitempty"`
	Items                *Schema    `json:"items,omitempty"`
	Properties           Properties `json:"properties,omitzero"`
	Required             []string   `json:"required,omitempty"`
	AnyOf                []Schema   `json:"anyOf,omitempty"`
	AdditionalProperties *bool      `json:"additionalProperties,omitempty"`
}

// Property is a named Schema.
type Property struct {
	Name   string
	Schema Schema
}

// Properties is written as a JSON object, in order.
type Properties []Property

// MarshalJSON implements json.Marshaler.
func (p Properties) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(p))
	for i, property := range p {
		member, err := json.Marshal(map[string]Schema{property.Name: property.Schema})
		if err != nil {
			return nil, err
		}
		members[i] = member[1 : len(member)-1]
	}
	return []byte("{" + string(bytes.Join(members, []byte(","))) + "}"), nil
}

// JSON encodes the schema.
func (s Schema) JSON() json.RawMessage {
	encoded, _ := json.Marshal(s) // it holds only strings, numbers and schemas
	return encoded
}

// Closed returns the object with every property required and no other allowed.
func (s Schema) Closed() Schema {
	s.Required, s.AdditionalProperties = nil, new(false)
	for _, property := range s.Properties {
		s.Required = append(s.Required, property.Name)
	}
	return s
}

// SchemaOf describes the params that are not hidden, using only keywords that every backend accepts.
func SchemaOf(params []Param) Schema {
	object := Schema{Type: "object", Properties: Properties{}}
	for _, param := range params {
		if param.Hidden {
			continue
		}
		schema := Schema{Type: param.Type, Description: param.Description}
		for _, value := range param.Enum {
			schema.Enum = append(schema.Enum, value)
		}
		if param.Type == Array {
			schema.Items = new(SchemaOf(param.Items))
		}
		object.Properties = append(object.Properties, Property{param.Name, schema})
		if param.Required {
			object.Required = append(object.Required, param.Name)
		}
	}
	return object
}
