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
	fileFormat = 1
)

// File is a workflow as it is exported. Every later Errand must read every format that has been written.
type File struct {
	Kind   string `json:"kind"`
	Format int    `json:"format"`
	Name   string `json:"name"`
	Definition
}

// Export writes a workflow as a file. It holds the names of secrets, and never their values.
func (w Workflow) Export() []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(File{Kind: fileKind, Format: fileFormat, Name: w.Name, Definition: w.Definition}) // plain data, to a buffer
	return out.Bytes()
}

// Import reads an exported file, in whatever encoding an editor has saved it.
func Import(data []byte) (File, error) {
	text := []byte(sheet.Decode(data))
	if err := checkHead(text); err != nil {
		return File{}, err
	}
	var read struct {
		File
		Format any `json:"format"` // checked already, and some programs write it as 1.0
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields() // a misspelt "skip" would run its step
	err := decoder.Decode(&read)
	if mistyped, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return File{}, fmt.Errorf("%q cannot be a JSON %s", strings.NewReplacer("File.", "", "Definition.", "").Replace(mistyped.Field), mistyped.Value)
	} else if err != nil {
		return File{}, fmt.Errorf("%s; correct it, or update Errand if a newer one wrote the file", strings.TrimPrefix(err.Error(), "json: "))
	}
	file := read.File
	file.Name = strings.Join(strings.FieldsFunc(file.Name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if file.Name == "" || utf8.RuneCountInString(file.Name) > MaxNameRunes {
		return file, fmt.Errorf("the name must have 1 to %d characters", MaxNameRunes)
	}
	file.Params = append([]Parameter{}, file.Params...)
	return file, file.Check()
}

func checkHead(text []byte) error {
	var head struct{ Kind, Format any }
	err := json.Unmarshal(text, &head)
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		return fmt.Errorf("line %d is not valid JSON: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	switch format, _ := head.Format.(float64); {
	case head.Kind != fileKind:
		return errors.New("this is not a workflow that Errand exported")
	case format < 1:
		return errors.New(`"format" must be a number such as 1, without quotation marks`)
	case format > fileFormat:
		return fmt.Errorf("the file has format %v, and this Errand knows only up to %d; update Errand", format, fileFormat)
	}
	return nil
}
