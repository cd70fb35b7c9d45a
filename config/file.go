package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"
	"github.com/alecthomas/kong"
	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// FileName is the config file that is read from the data folder, if it is there.
const FileName = "errand.toml"

// File is a config file. It has a key for each environment variable: data-dir for ERRAND_DATA_DIR.
type File struct {
	path   string
	values map[string]any
	used   map[string]string // the key that gave each flag its value
}

// FindFile reads the named file, or else the data folder's. Without either, the File is empty.
func FindFile(named string, folder Folder) (*File, error) {
	if named != "" {
		return readFile(named)
	}
	dir, err := folder.Path()
	if err != nil {
		return &File{}, nil //nolint:nilerr // a command that needs the folder says so itself
	}
	file, err := readFile(filepath.Join(dir, FileName))
	if errors.Is(err, fs.ErrNotExist) {
		return &File{}, nil
	}
	return file, err
}

func readFile(path string) (*File, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("read the config file: %w", err)
	}
	// Windows PowerShell writes UTF-16.
	if data, _, err = transform.Bytes(utf.BOMOverride(encoding.Nop.NewDecoder()), data); err != nil {
		return nil, fmt.Errorf("%s: %w; save it as UTF-8", path, err)
	}
	var written map[string]any
	if err := toml.Unmarshal(data, &written); err != nil {
		return nil, fmt.Errorf("%s%w", path, explainSyntax(err, string(data)))
	}
	file := &File{path: path, values: map[string]any{}, used: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		key := keyOf(name)
		if _, isSection := written[name].(map[string]any); isSection {
			return nil, fmt.Errorf("%s: [%s]: the file has no sections; remove that line", path, name)
		}
		if _, twice := file.values[key]; twice {
			return nil, fmt.Errorf("%s: %s: it is given twice", path, key)
		}
		file.values[key] = written[name]
	}
	return file, nil
}

var leadingKey = regexp.MustCompile(`^[\w-]+`)

// explainSyntax starts with the place, to follow the file's path.
func explainSyntax(err error, text string) error {
	fault, ok := errors.AsType[toml.ParseError](err)
	if !ok {
		return fmt.Errorf(": %w", err)
	}
	place, cure := fmt.Sprintf(":%d", fault.Position.Line), `write each setting once, as key = 'text', with a path or a time in single quotes too`
	lines := strings.Split(text, "\n")
	if key := cmp.Or(fault.LastKey, leadingKey.FindString(strings.TrimSpace(lines[min(max(fault.Position.Line, 1), len(lines))-1]))); key != "" {
		place += ": " + key
	}
	if strings.Contains(fault.Message, "UTF-8") || strings.Contains(fault.Message, "UTF-16") {
		cure = "save the file as UTF-8"
	}
	return fmt.Errorf("%s: %s; %s", place, fault.Message, cure)
}

// keyOf takes a key as it was written, or the name of an environment variable.
func keyOf(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimPrefix(name, EnvPrefix+"_")), "_", "-")
}

// Check refuses a key that no command knows.
func (f *File) Check(app *kong.Application) error {
	var known []string
	_ = kong.Visit(app, func(node kong.Visitable, next kong.Next) error { // which returns no error
		if flag, ok := node.(*kong.Flag); ok && len(flag.Envs) > 0 && flag.Name != "config" {
			known = append(known, keyOf(flag.Envs[0]))
		}
		return next(nil)
	})
	for _, key := range slices.Sorted(maps.Keys(f.values)) {
		if slices.Contains(known, key) {
			continue
		}
		cure := "the keys are the names of the flags in `errand serve --help`"
		if nearest := slices.MinFunc(known, func(a, b string) int { return distance(key, a) - distance(key, b) }); distance(key, nearest) <= 2 {
			cure = "did you mean " + nearest + "?"
		}
		return fmt.Errorf("%s: %s: there is no such key; %s", f.path, key, cure)
	}
	return nil
}

// distance counts the letters to add, drop or change between two words.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// Resolve is a kong.ResolverFunc. Kong asks only for flags that the command line leaves out.
func (f *File) Resolve(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	if len(flag.Envs) == 0 {
		return nil, nil
	}
	key := keyOf(flag.Envs[0])
	value, given := f.values[key]
	if _, inEnvironment := os.LookupEnv(flag.Envs[0]); !given || inEnvironment {
		return nil, nil
	}
	f.used[flag.Name] = key
	items, isList := value.([]any)
	switch {
	case isList && !flag.IsSlice():
		return nil, errors.New("give one value, not a list")
	case isList:
		texts := make([]string, len(items))
		for i, item := range items {
			texts[i] = fmt.Sprint(item)
		}
		return kong.JoinEscaped(texts, ','), nil
	}
	return f.textOf(value, flag)
}

var spacedComma = regexp.MustCompile(`\s*,\s*`)

// textOf writes a value as it would be on the command line. A path counts from the file's folder.
func (f *File) textOf(value any, flag *kong.Flag) (string, error) {
	text, isText := value.(string)
	_, wantsText := flag.Target.Interface().(string)
	isPath := flag.PlaceHolder == "DIR" || flag.PlaceHolder == "FILE" || flag.PlaceHolder == "PATH" && strings.ContainsAny(text, `/\`)
	switch {
	case !isText && wantsText:
		return "", errors.New("give text, in quotes")
	case !isText:
		return fmt.Sprint(value), nil
	case strings.ContainsFunc(text, unicode.IsControl):
		return "", fmt.Errorf(`%q holds a control character; in single quotes, a \ stays as it is`, text)
	case flag.IsSlice():
		return spacedComma.ReplaceAllString(text, ","), nil
	case !isPath || text == "" || filepath.IsAbs(text):
		return text, nil
	case strings.HasPrefix(text, "~/"):
		return kong.ExpandPath(text), nil
	}
	return filepath.Abs(filepath.Join(filepath.Dir(f.path), text))
}

var flagAtFault = regexp.MustCompile(`^--([a-z-]+)(=\S*?)?(:| |$)`)

// Blame names the key and the file in place of the flag that an error starts with, if its value came from here.
func (f *File) Blame(err error) error {
	if f == nil || err == nil {
		return err
	}
	found := flagAtFault.FindStringSubmatch(err.Error())
	if found == nil || f.used[found[1]] == "" {
		return err
	}
	return fmt.Errorf("%s: %s%s%s", f.path, f.used[found[1]], found[3], strings.TrimPrefix(err.Error(), found[0]))
}
