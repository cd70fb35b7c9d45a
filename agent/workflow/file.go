package workflow

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/agent/site"
	"errand/agent/workflow/sheet"
)

// MaxNameRunes bounds a workflow's name.
const MaxNameRunes = 120

const (
	maxSteps      = 500
	maxParams     = 100
	maxDepth      = 2 // a repeat in a repeat
	maxRounds     = 1000
	maxValueRunes = 20_000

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
	var file File
	text := []byte(sheet.Decode(data))
	err := json.Unmarshal(text, &file)
	var syntax *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax):
		return file, fmt.Errorf("line %d is not valid JSON: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	case file.Kind != fileKind || file.Format < 1:
		return file, errors.New("this is not a workflow that Errand exported")
	case file.Format > fileFormat:
		return file, fmt.Errorf("the file has format %d, and this Errand knows only up to %d; update Errand", file.Format, fileFormat)
	case errors.As(err, &mistyped):
		return file, fmt.Errorf("%q cannot be a JSON %s", strings.TrimPrefix(mistyped.Field, "Definition."), mistyped.Value)
	case err != nil:
		return file, err
	}
	if file.Name = strings.TrimSpace(file.Name); file.Name == "" || utf8.RuneCountInString(file.Name) > MaxNameRunes {
		return file, fmt.Errorf("the name must have 1 to %d characters", MaxNameRunes)
	}
	file.Params = append([]Parameter{}, file.Params...)
	return file, file.Check()
}

var paramName = regexp.MustCompile(`^[\pL\pN_]{1,40}$`)

// Check says what would keep a definition from running.
func (d Definition) Check() error {
	switch count := len(flat(d.Steps)); {
	case site.Of(d.StartURL) == "":
		return fmt.Errorf("the start address %.80q is not an http or https address", d.StartURL)
	case count == 0 || count > maxSteps:
		return fmt.Errorf("a workflow has 1 to %d steps, not %d", maxSteps, count)
	case len(d.Params) > maxParams:
		return fmt.Errorf("a workflow has at most %d parameters", maxParams)
	}
	for i, param := range d.Params {
		if !paramName.MatchString(param.Name) || slices.ContainsFunc(d.Params[:i], func(other Parameter) bool { return other.Name == param.Name }) {
			return fmt.Errorf("the parameter %.60q needs a name of its own, of up to 40 letters, digits and underscores", param.Name)
		}
	}
	return checkSteps(d.Steps, "")
}

func needsTarget(verb Verb) bool {
	return slices.Contains([]Verb{Click, Fill, Select, Hover, Drag, Upload, Each, Pages}, verb)
}

func checkSteps(steps []Stage, within string) error {
	for i, step := range steps {
		number := fmt.Sprint(within, i+1)
		if problem := step.problem(strings.Count(within, "."), i == len(steps)-1); problem != "" {
			return fmt.Errorf("step %s %s", number, problem)
		}
		if err := checkSteps(step.Steps, number+"."); err != nil {
			return err
		}
	}
	return nil
}

func (s Stage) problem(depth int, last bool) string {
	switch {
	case phrases[s.Do] == "":
		return fmt.Sprintf("does %.40q, which is no kind of step", s.Do)
	case needsTarget(s.Do) && s.Target == nil, s.Target != nil && s.Target.Role == "", s.Do == Drag && s.To == nil:
		return "needs a target with a role"
	case s.Value == "" && slices.Contains([]Verb{Press, Open, OpenTab, SwitchTab, Find, Ask, Upload}, s.Do):
		return "needs a value"
	case utf8.RuneCountInString(s.Value) > maxValueRunes:
		return fmt.Sprintf("has a value of more than %d characters", maxValueRunes)
	case s.Do.repeats() != (len(s.Steps) > 0):
		return "must hold steps if it is a repeat, and none otherwise"
	case s.Do.repeats() && depth == maxDepth:
		return "is a repeat inside two others"
	case s.Limit < 0 || s.Limit > maxRounds:
		return fmt.Sprintf("has a limit outside 0 to %d", maxRounds)
	case s.Do == Ask && (depth > 0 || !last):
		return "asks the model, which only the last step may do"
	}
	return ""
}
