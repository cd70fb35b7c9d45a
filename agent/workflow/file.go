package workflow

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/agent/workflow/sheet"
)

// MaxNameRunes bounds a workflow's name.
const MaxNameRunes = 120

const (
	fileKind   = "errand-workflow"
	fileFormat = formulaFormat
)

// File is a workflow as it is exported. Every later Errand must read every format that has been written.
type File struct {
	Kind   string `json:"kind"`
	Format int    `json:"format"`
	Name   string `json:"name"`
	Definition
	Called []CalledFile `json:"called,omitempty"`
}

// Export writes a workflow as a file. It holds the names of secrets, and never their values. Its format is
// the oldest that will do. It also holds the callees, which are those that Callees lists.
func (w Workflow) Export(callees ...Workflow) []byte {
	file := File{Kind: fileKind, Format: w.leastFormat(), Name: w.Name, Definition: w.Definition}
	for _, callee := range callees {
		file.Called = append(file.Called, CalledFile{ID: callee.ID, Name: callee.Name, Definition: callee.Definition})
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(file) // plain data, to a buffer
	return out.Bytes()
}

// Import reads an exported file, in whatever encoding an editor has saved it.
func Import(data []byte) (File, error) {
	text := []byte(sheet.Decode(data))
	format, err := checkHead(text)
	if err != nil {
		return File{}, err
	}
	var read struct {
		File
		Format any `json:"format"` // checked already, and some programs write it as 1.0
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields() // a misspelt "skip" would run its step
	err = decoder.Decode(&read)
	if mistyped, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return File{}, fmt.Errorf("%q cannot be a JSON %s", strings.NewReplacer("File.", "", "Definition.", "").Replace(mistyped.Field), mistyped.Value)
	} else if err != nil {
		return File{}, fmt.Errorf("%s; correct it, or update Errand if a newer one wrote the file", strings.TrimPrefix(err.Error(), "json: "))
	}
	file := read.File
	if format >= formulaFormat {
		file.Definition.Format = formulaFormat
	}
	for i := range file.Called {
		called := &file.Called[i]
		if err := takeIn(&called.Name, &called.Definition); err != nil {
			return file, fmt.Errorf("the called workflow %.60q: %s", called.Name, err.Error())
		}
	}
	return file, takeIn(&file.Name, &file.Definition)
}

// takeIn tidies and checks a workflow of a file.
func takeIn(name *string, definition *Definition) error {
	*name = strings.Join(strings.FieldsFunc(*name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if *name == "" || utf8.RuneCountInString(*name) > MaxNameRunes {
		return fmt.Errorf("the name must have 1 to %d characters", MaxNameRunes)
	}
	definition.Params = append([]Parameter{}, definition.Params...)
	return definition.Check()
}

func checkHead(text []byte) (format float64, err error) {
	var head struct{ Kind, Format any }
	err = json.Unmarshal(text, &head)
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		return 0, fmt.Errorf("line %d is not valid JSON: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	format, _ = head.Format.(float64)
	switch {
	case head.Kind != fileKind:
		return 0, errors.New("this is not a workflow that Errand exported")
	case format < 1:
		return 0, errors.New(`"format" must be a number such as 1, without quotation marks`)
	case format > fileFormat:
		return 0, fmt.Errorf("the file has format %v, and this Errand knows only up to %d; update Errand", format, fileFormat)
	}
	return format, nil
}
