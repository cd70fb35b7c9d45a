package workflow

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/agent/workflow/sheet"
	"errand/internal/failure"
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
		return File{}, wrongType.New("field", failure.Quoted(strings.NewReplacer("File.", "", "Definition.", "").Replace(mistyped.Field)), "type", mistyped.Value)
	} else if err != nil {
		return File{}, failure.OfJSON(text, err)
	}
	file := read.File
	if format >= formulaFormat {
		file.Definition.Format = formulaFormat
	}
	for i := range file.Called {
		called := &file.Called[i]
		if err := takeIn(&called.Name, &called.Definition); err != nil {
			return file, inCalled.New("name", failure.Quoted(called.Name), "problem", err)
		}
	}
	return file, takeIn(&file.Name, &file.Definition)
}

// takeIn tidies and checks a workflow of a file.
func takeIn(name *string, definition *Definition) error {
	*name = strings.Join(strings.FieldsFunc(*name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if *name == "" || utf8.RuneCountInString(*name) > MaxNameRunes {
		return badName.New("count", MaxNameRunes)
	}
	definition.Params = append([]Parameter{}, definition.Params...)
	return definition.Check()
}

func checkHead(text []byte) (format float64, err error) {
	var head struct{ Kind, Format any }
	err = json.Unmarshal(text, &head)
	if _, is := errors.AsType[*json.SyntaxError](err); is {
		return 0, failure.OfJSON(text, err)
	}
	format, _ = head.Format.(float64)
	switch {
	case head.Kind != fileKind:
		return 0, notAnExport.New()
	case format < 1:
		return 0, badFormat.New()
	case format > fileFormat:
		return 0, newerFormat.New("format", format, "most", fileFormat)
	}
	return format, nil
}
