package steer

import (
	"encoding/json"
	"slices"

	"errand/agent/browser"
	"errand/agent/tools"
)

// surveyedOptions is how many options a browser.Element lists at most.
const surveyedOptions = 40

// ActionSchema admits only the actions that can be done on this page, on controls that the model has been shown and
// that still exist.
func (v View) ActionSchema(admitted tools.Set, elements []browser.Element) json.RawMessage {
	controls := v.controls(elements)
	schema := tools.Schema{Type: "object"}
	for _, tool := range append(slices.Clip(admitted), answerTool) {
		action, possible := v.actionOf(tool, controls)
		if possible {
			schema.AnyOf = append(schema.AnyOf, action)
		}
	}
	return schema.JSON()
}

func (v View) actionOf(tool tools.Tool, controls []control) (tools.Schema, bool) {
	suited := slices.DeleteFunc(slices.Clone(controls), func(c control) bool { return !v.suits(tool, c) })
	params := inJSONMode(tool).Params
	var on []any
	required := len(params) > 0 && params[0].Name == controlKey && params[0].Required
	if len(params) > 0 && params[0].Name == controlKey {
		on = labels(params[0], suited)
		params = params[1:]
	}
	switch {
	case tool.Name == answerName:
		on = []any{onUser}
	case !required && !v.pointless(tool, 0):
		on = append(on, onPage)
	}
	action, possible := boundSchema(append([]tools.Param{{Name: "action", Type: tools.String, Enum: []string{tool.Name}, Required: true}}, params...), suited)
	if tool.Name == answerName && len(v.Orders) == 0 {
		return action, true // standing apart from every other action makes it the likely one, as a question needs
	}
	action.Properties = append(tools.Properties{{Name: controlKey, Schema: tools.Schema{Type: tools.String, Enum: on}}}, action.Properties...)
	action.Required = append([]string{controlKey}, action.Required...)
	return action, possible && len(on) > 0
}

// suits keeps a small model from the slips that it makes again and again.
func (v View) suits(tool tools.Tool, c control) bool {
	if !v.NeedsHelp || !tool.Acts {
		return true
	}
	if c.is("disabled") || v.pointless(tool, c.Ref) {
		return false
	}
	switch tool.Name {
	case tools.Click: // it clicks a field in place of filling it, and unticks what it has just ticked
		if c.Takes != "" {
			return c.used && !c.Filled
		}
		return c.Role != "pane" && (!c.used || !c.is("checked") && !c.is("selected"))
	case tools.Press:
		return false // it types keys at random; one can still be pressed on the page
	case tools.Scroll:
		return c.is("scrollable") || c.Takes == "text" && c.Filled && !c.used
	}
	return true
}

// pointless reports whether a small model is about to go round in a circle: it has used this tool on this ref since
// the page last changed, or has only just set that field.
func (v View) pointless(tool tools.Tool, ref int) bool {
	if !v.NeedsHelp || tool.Name == tools.Wait {
		return false
	}
	results := v.Results
	setting := true
	for i, result := range slices.Backward(results) {
		same := result.Tool == tool.Name && result.Ref == ref
		setting = setting && (result.Tool == tools.Fill || result.Tool == tools.Select) && !result.Submitted
		switch {
		case same && (result.Fault == "" && (setting || result.Effect == "") || ref != 0 && FailedTries(results, result.Call) > 1):
			return true
		case same && repeats(results[:i+1]) > 0:
			return true
		case result.Acted && result.Effect != "" && !setting && repeats(results[:i+1]) == 0:
			return v.seenWhole(tool)
		}
	}
	return v.seenWhole(tool)
}

// seenWhole reports whether the tool only shows again a page that the prompt holds in full.
func (v View) seenWhole(tool tools.Tool) bool {
	if tool.Name != tools.ReadPage && tool.Name != tools.Find {
		return false
	}
	for _, message := range slices.Backward(v.Messages[v.Digested:]) {
		outcome := message.Outcome
		if outcome.Tool == AskUser || outcome.Tool == tools.Wait { // the user or time may have changed the page
			return false
		}
		if outcome.Partial || outcome.Fault == browser.FaultNotFound {
			return false
		}
		if outcome.Parts > 0 {
			return outcome.Parts == 1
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
		schema := tools.SchemaOf([]tools.Param{param}).Properties[0].Schema
		possible := true
		schema.Description = ""
		switch {
		case param.IsRef:
			schema.Type = tools.String
			schema.Enum = labels(param, controls)
			possible = len(schema.Enum) > 0
		case param.Name == "option":
			schema.Enum = options(controls)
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

func labels(ref tools.Param, controls []control) (labels []any) {
	for _, c := range controls {
		if ref.Takes == "" || ref.Takes == c.Takes {
			labels = append(labels, c.label)
		}
	}
	return labels
}

// options lists the options of the page's selects, or none unless all are known.
func options(controls []control) (names []any) {
	for _, c := range controls {
		if c.Takes == "option" && (len(c.Options) == 0 || len(c.Options) >= surveyedOptions) {
			return nil
		}
		for _, name := range c.Options {
			if name != "" && !slices.Contains(names, any(name)) {
				names = append(names, name)
			}
		}
	}
	return names
}
