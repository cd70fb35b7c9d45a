package workflow

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/agent/workflow/sheet"
	"errand/internal/site"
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
	return cmp.Or(checkSteps(d.Steps, ""), d.checkReferences())
}

// checkReferences refuses a misspelt parameter, which would be typed or opened as it is written.
func (d Definition) checkReferences() error {
	texts := []string{d.StartURL}
	walk(d.Steps, func(step *Step) {
		if slices.Contains([]Kind{Fill, Select, Upload, Accept, Open, OpenTab}, step.Do) {
			texts = append(texts, step.Value)
		}
	})
	for _, found := range reference.FindAllStringSubmatch(strings.Join(texts, "\n"), -1) {
		if !slices.ContainsFunc(d.Params, func(param Parameter) bool { return param.Name == found[1] }) {
			return fmt.Errorf("%.60s stands for no parameter; correct it, or add that parameter", found[0])
		}
	}
	return nil
}

func needsTarget(verb Kind) bool {
	return slices.Contains([]Kind{Click, Fill, Select, Hover, Drag, Upload, Each, Pages}, verb)
}

func checkSteps(steps []Step, within string) error {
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

func (s Step) problem(depth int, last bool) string {
	switch {
	case phrases[s.Do] == "":
		return fmt.Sprintf("does %.40q, which is no kind of step", s.Do)
	case needsTarget(s.Do) && s.Target == nil, s.Target != nil && s.Target.Role == "", s.Do == Drag && s.To == nil:
		return "needs a target with a role"
	case s.Value == "" && slices.Contains([]Kind{Press, Open, OpenTab, SwitchTab, Find, Ask, Upload}, s.Do):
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
