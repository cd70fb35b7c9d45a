package tools

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kaptinlin/jsonrepair"
)

// Args are arguments that have been checked against a tool's params. An absent one reads as its zero value.
type Args map[string]any

// String returns a String argument.
func (a Args) String(name string) string { return argument[string](a, name) }

// Int returns an Integer argument.
func (a Args) Int(name string) int { return argument[int](a, name) }

// Number returns a Number argument.
func (a Args) Number(name string) float64 { return argument[float64](a, name) }

// Bool returns a Boolean argument.
func (a Args) Bool(name string) bool { return argument[bool](a, name) }

// List returns an Array argument.
func (a Args) List(name string) []Args { return argument[[]Args](a, name) }

func argument[T any](args Args, name string) T {
	value, _ := args[name].(T)
	return value
}

// Parse reads a call's arguments. It repairs near misses (loose JSON, other names for a key, numbers as text) and
// says exactly what is wrong with the rest.
func (t Tool) Parse(arguments string) (Args, error) {
	given, ok := decodeLoosely[map[string]any](arguments)
	if !ok && strings.TrimSpace(arguments) != "" {
		return nil, badArguments("The arguments must be one whole JSON object. Usage: %s", t.Signature())
	}
	args, err := check(t.Params, given)
	if err != nil {
		return nil, badArguments("%v. Usage: %s", err, t.Signature())
	}
	return args, nil
}

// Signature writes the tool as name(required, optional?).
func (t Tool) Signature() string {
	return t.Name + "(" + listParams(t.Params) + ")"
}

func listParams(params []Param) string {
	var words []string
	for _, param := range params {
		if param.Hidden {
			continue
		}
		word := param.Name
		if !param.Required {
			word += "?"
		}
		switch {
		case param.Type == Array:
			word += ": [{" + listParams(param.Items) + "}]"
		case param.Enum != nil:
			word += ": " + strings.Join(param.Enum, "|")
		}
		words = append(words, word)
	}
	return strings.Join(words, ", ")
}

// decodeLoosely also takes JSON inside a string, and JSON with small faults. Text that does not end in its closing
// bracket may have been cut off, so it is never completed.
func decodeLoosely[T any](text string) (value T, ok bool) {
	var inner string
	if json.Unmarshal([]byte(text), &inner) == nil && inner != "" {
		text = inner
	}
	text = strings.TrimSpace(text)
	if !json.Valid([]byte(text)) {
		if !strings.HasSuffix(text, "}") && !strings.HasSuffix(text, "]") {
			return value, false
		}
		repaired, err := jsonrepair.Repair(text)
		if err != nil {
			return value, false
		}
		text = repaired
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber() // a long account number keeps its digits
	return value, decoder.Decode(&value) == nil
}

// ObjectIn returns the JSON object in a model's reply, without the fence or the words around it, and repaired if it
// has small faults. It returns "" if there is none.
func ObjectIn(reply string) string {
	start, end := strings.Index(reply, "{"), strings.LastIndex(reply, "}")
	if start < 0 || end < start {
		return ""
	}
	var first json.RawMessage
	if json.NewDecoder(strings.NewReader(reply[start:])).Decode(&first) == nil {
		return string(first)
	}
	object, _ := decodeLoosely[json.RawMessage](reply[start : end+1])
	return string(object)
}

func check(params []Param, given map[string]any) (Args, error) {
	args := Args{}
	for _, param := range params {
		value := lookUp(given, param)
		if value == nil || value == "" && param.Type != String {
			continue
		}
		converted, err := convert(param, value)
		if err != nil {
			return nil, err
		}
		args[param.Name] = converted
	}
	for _, param := range params {
		if _, present := args[param.Name]; present || !param.Required || param.IsRef {
			continue // a missing ref may be a selector or a text, which the tool's Targets checks
		}
		// Beside a ref, "text" cannot be the target, so it is what the model wants typed or picked.
		if text, spare := args["text"]; spare && args["ref"] != nil && param.Type == String {
			args[param.Name] = text
			delete(args, "text")
			continue
		}
		return nil, fmt.Errorf("%q is missing", param.Name)
	}
	return args, nil
}

func lookUp(given map[string]any, param Param) any {
	keys := slices.Sorted(maps.Keys(given))
	for _, name := range append([]string{param.Name}, param.Aliases...) {
		for _, key := range keys {
			if sameName(key, name) && given[key] != nil {
				return given[key]
			}
		}
	}
	return nil
}

var writtenRef = regexp.MustCompile(`^(?:.* \[(\d+)\]|\[(\d+)\](?: .*)?|(?:(?:ref|e|#)[ _:-]?)?(\d+))$`)

func convert(param Param, value any) (any, error) {
	if param.Type == Array {
		return convertList(param, value)
	}
	if list, ok := value.([]any); ok && len(list) == 1 {
		value = list[0]
	}
	switch value.(type) {
	case string, json.Number, bool:
	default:
		return nil, fmt.Errorf("%q must be a single %s", param.Name, param.Type)
	}
	text := fmt.Sprint(value)
	word := strings.ToLower(strings.TrimSpace(text))
	switch param.Type {
	case Boolean:
		if truth, known := map[string]bool{"true": true, "yes": true, "1": true, "false": false, "no": false, "0": false}[word]; known {
			return truth, nil
		}
		return nil, fmt.Errorf("%q must be true or false, not %.40q", param.Name, text)
	case Integer, Number:
		return convertNumber(param, word)
	default:
		if param.Enum == nil {
			return text, nil
		}
		if slices.Contains(param.Enum, word) || word == "" && !param.Required {
			return word, nil
		}
		return nil, fmt.Errorf("%q must be one of %s, not %.40q", param.Name, strings.Join(param.Enum, ", "), text)
	}
}

func convertNumber(param Param, word string) (any, error) {
	if match := writtenRef.FindStringSubmatch(word); match != nil {
		word = match[1] + match[2] + match[3]
	}
	number, err := strconv.ParseFloat(word, 64)
	valid := err == nil && number >= 0 && number <= math.MaxInt32
	switch {
	case valid && param.Type == Number:
		return number, nil
	case valid && number == math.Trunc(number):
		return int(number), nil
	case param.IsRef:
		return nil, fmt.Errorf("%q must be the number in brackets before a control, not %.40q", param.Name, word)
	}
	return nil, fmt.Errorf("%q must be a positive %s, not %.40q", param.Name, param.Type, word)
}

func convertList(param Param, value any) ([]Args, error) {
	if text, ok := value.(string); ok {
		value, _ = decodeLoosely[any](text)
	}
	list, ok := value.([]any)
	if !ok {
		list = []any{value}
	}
	converted := make([]Args, len(list))
	for i, item := range list {
		object, ok := item.(map[string]any)
		if !ok {
			return nil, fmt.Errorf("%q must be a list of objects", param.Name)
		}
		args, err := check(param.Items, object)
		if err != nil {
			return nil, fmt.Errorf("in item %d of %q, %w", i+1, param.Name, err)
		}
		converted[i] = args
	}
	return converted, nil
}

// InOrder lists the keys of arguments in the order in which tools declare them: the ref first, and flags last.
func InOrder(members map[string]json.RawMessage) []string {
	rank := map[string]int{"ref": -1, "submit": 1, "handover": 1}
	keys := slices.Sorted(maps.Keys(members))
	slices.SortStableFunc(keys, func(a, b string) int { return rank[a] - rank[b] })
	return keys
}
