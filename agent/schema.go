package agent

import (
	"context"
	"encoding/json"
	"slices"

	"errand/agent/browser"
	"errand/agent/tools"
)

// actionSchema admits only the actions that can be done on this page, on controls that the model has been shown and
// that still exist.
func (r *run) actionSchema(ctx context.Context, admitted tools.Set) (json.RawMessage, error) {
	controls, page, err := r.choices(ctx, r.messages[r.task.Progress.Digested:])
	if err != nil {
		return nil, err
	}
	if dialog, _ := r.Tools.Find(tools.HandleDialog); page != nil && page.Dialog {
		admitted = tools.Set{dialog}
	} else {
		admitted = slices.DeleteFunc(slices.Clone(admitted), func(tool tools.Tool) bool { return tool.Name == dialog.Name })
	}
	schema := tools.Schema{Type: "object"}
	for _, tool := range append(admitted, answerTool) {
		if r.pointless(tool, 0) {
			continue
		}
		suited := slices.DeleteFunc(slices.Clone(controls), func(c control) bool { return !r.suits(tool, c) })
		params := append([]tools.Param{{Name: "action", Type: tools.String, Enum: []string{tool.Name}, Required: true}}, inJSONMode(tool).Params...)
		if action, possible := boundSchema(params, suited); possible {
			schema.AnyOf = append(schema.AnyOf, action)
		}
	}
	return schema.JSON(), nil
}

func (r *run) suits(tool tools.Tool, c control) bool {
	if !r.model.small() || !tool.Acts {
		return true
	}
	switch {
	case c.is("disabled") || r.pointless(tool, c.Ref):
		return false
	case tool.Name == tools.Click:
		// A small model clicks a field in place of filling it, and unticks what it has just ticked.
		return (c.Takes == "" || c.is("readonly")) && (!c.used || !c.is("checked") && !c.is("selected"))
	}
	return true
}

// pointless reports whether a small model is about to go round in a circle: it has used this tool on this ref since
// the page last changed, or has only just set that field.
func (r *run) pointless(tool tools.Tool, ref int) bool {
	if !r.model.small() || tool.Name == tools.Wait {
		return false
	}
	results := r.results()
	setting := true
	for i, result := range slices.Backward(results) {
		same := result.Tool == tool.Name && result.Ref == ref
		setting = setting && (result.Tool == tools.Fill || result.Tool == tools.Select)
		switch {
		case same && (setting || result.Effect == "" && result.Fault == "" || ref != 0 && failedTries(results, result.Call) > 1):
			return true
		case same && repeats(results[:i+1]) > 0:
			return true
		case result.Acted && result.Effect != "" && !setting && repeats(results[:i+1]) == 0:
			return r.seenWhole(tool)
		}
	}
	return r.seenWhole(tool)
}

// seenWhole reports whether the tool only shows again a page that the prompt holds in full.
func (r *run) seenWhole(tool tools.Tool) bool {
	if tool.Name != tools.ReadPage && tool.Name != tools.Find {
		return false
	}
	for _, message := range slices.Backward(r.messages[r.task.Progress.Digested:]) {
		if message.Outcome.Fault == browser.FaultNotFound {
			return false
		}
		if header := readingHeader.FindString(message.Content); header != "" {
			return header == ") part 1 of 1"
		}
	}
	return false
}

// boundSchema limits each ref to the controls that take its kind of value. It reports false if a required one has none.
func boundSchema(params []tools.Param, controls []control) (tools.Schema, bool) {
	object := tools.Schema{Type: "object", AdditionalProperties: new(false)}
	for _, param := range params {
		if param.Hidden {
			continue
		}
		schema, possible := tools.SchemaOf([]tools.Param{param}).Properties[0].Schema, true
		schema.Description = ""
		switch {
		case param.IsRef:
			schema.Type = tools.String
			for _, c := range controls {
				if param.Takes == "" || param.Takes == c.Takes {
					schema.Enum = append(schema.Enum, c.label)
				}
			}
			possible = len(schema.Enum) > 0
		case param.Type == tools.Array:
			*schema.Items, possible = boundSchema(param.Items, controls)
		}
		if possible {
			object.Properties = append(object.Properties, tools.Property{Name: param.Name, Schema: schema})
		}
		if param.Required {
			if !possible {
				return object, false
			}
			object.Required = append(object.Required, param.Name)
		}
	}
	return object, true
}
