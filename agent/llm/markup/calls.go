package markup

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"strings"
)

// Call is a tool call that was written as text.
type Call struct {
	Name      string
	Arguments string // JSON, unless the model wrote something else
	Untyped   bool   // the form has no types, so every value is a string
}

// callOpeners start the tagged forms. Any of them may hold any of the bodies that cursor.calls reads.
var callOpeners = []string{
	"<tool_call>", "<tool_calls>", "<function_call>", "<|tool_call>", "<|tool_call|>", "<start_function_call>",
	"<|tool_call_start|>", "<|python_tag|>", "[TOOL_CALLS]", "[TOOL_REQUEST]",
}

var callClosers = []string{
	"</tool_call>", "</tool_calls>", "</function_call>", "<tool_call|>", "<end_function_call>",
	"<|tool_call_end|>", "<|eom_id|>", "<|eot_id|>", "[END_TOOL_REQUEST]",
}

const functionOpener = "<function="

// CleanName strips what servers leave around a tool's name.
func CleanName(name string) string {
	name, _, _ = strings.Cut(name, "<|")
	return strings.TrimPrefix(strings.TrimSpace(name), "functions.")
}

// closedCalls reads calls, and their closing tag if there is one.
func (c *cursor) closedCalls() ([]Call, error) {
	body := c.rest
	calls, err := c.calls()
	if err != nil {
		call, rest, ok := malformed(body)
		if !ok {
			return calls, err
		}
		calls, c.rest = []Call{call}, rest
	}
	for c.take(callClosers...) {
		continue
	}
	return calls, nil
}

var malformedPattern = regexp.MustCompile(`(?s)^\s*\{\s*"name"\s*:\s*"([\w.-]+)"\s*,\s*"(?:arguments|parameters)"\s*:(.*\})\s*$`)

// malformed reads a call that the model closed but got wrong, so that it can be told what is wrong with it.
func malformed(body string) (call Call, rest string, ok bool) {
	body, rest, closed := strings.Cut(body, callClosers[0])
	match := malformedPattern.FindStringSubmatch(body)
	if !closed || match == nil {
		return Call{}, "", false
	}
	arguments := strings.TrimSpace(match[2])
	if strings.Count(arguments, "}") > strings.Count(arguments, "{") {
		arguments = strings.TrimSpace(strings.TrimSuffix(arguments, "}"))
	}
	return Call{Name: CleanName(match[1]), Arguments: arguments}, rest, true
}

// calls reads a list of calls, or several in a row. With an error, the last call holds as much as is known of it.
func (c *cursor) calls() ([]Call, error) {
	var calls []Call
	next := func() error {
		call, err := c.call()
		calls = append(calls, call)
		return err
	}
	if c.take("[") {
		err := c.list("]", next)
		return calls, err
	}
	for {
		if err := next(); err != nil {
			return calls, err
		}
		c.take(";", ",")
		if peek := *c; !peek.take("{", functionOpener) {
			return calls, nil
		}
	}
}

func (c *cursor) call() (Call, error) {
	if c.take("{") {
		return c.objectCall(c.fields("}", 0))
	}
	if c.take(functionOpener) {
		return c.xmlCall()
	}
	if err := c.missing(functionOpener, "call:"); errors.Is(err, errUnfinished) {
		return Call{}, err
	}
	c.take("call:")
	name, err := c.word(namePattern)
	if err != nil {
		return Call{}, err
	}
	call := Call{Name: CleanName(name)}
	if c.take("[CALL_ID]") {
		if _, err := c.until("[ARGS]"); err != nil {
			return call, err
		}
	}
	c.take("[ARGS]")
	end := ")"
	if !c.take("(") {
		end = "}"
		if !c.take("{") {
			return call, c.missing("[ARGS]", "[CALL_ID]")
		}
	}
	fields, err := c.fields(end, 0)
	call.Arguments = Encode(fields)
	return call, err
}

// objectCall reads {"name": ..., "arguments": ...} and its variants.
func (c *cursor) objectCall(fields map[string]any, err error) (Call, error) {
	if inner, ok := fields["function"].(map[string]any); ok {
		fields = inner
	}
	name, _ := fields["name"].(string)
	function, _ := fields["function"].(string)
	call := Call{Name: CleanName(cmp.Or(name, function))}
	others := map[string]any{}
	for key, value := range fields {
		text, isText := value.(string)
		switch key {
		case "name", "function", "type", "id":
		case "arguments", "parameters", "args":
			if isText {
				call.Arguments = text
			} else if value != nil {
				call.Arguments = Encode(value)
			}
		default:
			others[key] = value
		}
	}
	if call.Arguments == "" {
		call.Arguments = Encode(others)
	}
	if err == nil && call.Name == "" || len(others) > 0 && !c.inTag {
		err = errNoCall
	}
	return call, err
}

// xmlCall reads what follows <function=: Qwen's parameter blocks, or Llama's JSON.
func (c *cursor) xmlCall() (Call, error) {
	name, err := c.word(namePattern)
	if err != nil {
		return Call{}, err
	}
	call := Call{Name: CleanName(name)}
	c.take(">")
	if c.take("{") {
		fields, err := c.fields("}", 0)
		call.Arguments = Encode(fields)
		c.take("</function>")
		return call, err
	}
	fields := map[string]any{}
	for c.take("<parameter=") {
		key, err := c.until(">")
		if err != nil {
			return call, err
		}
		end := parameterEnd.FindStringIndex(c.rest)
		if end == nil {
			return call, errUnfinished
		}
		fields[strings.TrimSpace(key)] = strings.TrimSuffix(strings.TrimPrefix(c.rest[:end[0]], "\n"), "\n")
		c.rest = c.rest[end[0]:]
		c.take("</parameter>")
	}
	call.Arguments, call.Untyped = Encode(fields), true
	if c.take("</function>", callClosers[0]) {
		return call, nil
	}
	return call, c.missing("<parameter=", "</function>", callClosers[0])
}

// Models forget </parameter> now and then.
var parameterEnd = regexp.MustCompile(`</parameter>|<parameter=|</function>`)

// Encode writes decoded JSON again, leaving <, > and & as a model wrote them.
func Encode(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // what was decoded can be encoded
	return strings.TrimSpace(text.String())
}
