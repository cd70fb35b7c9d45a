package eval

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"errand/internal/words"
)

const maxListRunes = 2500

//go:embed pages
var pages embed.FS

// Source is a set of task pages.
type Source struct {
	name   string // also the folder of its pages within files, and the name of the script that drives them
	files  fs.FS
	origin string // where it came from, for the report

	applications *applications // if set, the tasks are theirs, and there are no task pages
}

// Suite returns the project's own errands.
func Suite() Source {
	files, _ := fs.Sub(pages, "pages") // the name is valid
	return Source{name: "suite", files: files, origin: "Errand's suite"}
}

// MiniWoB returns the MiniWoB++ tasks in a folder: the html folder itself, or a checkout or installed package around it.
func MiniWoB(folder string) (Source, error) {
	for _, inner := range []string{".", "html", "miniwob/html"} {
		root := filepath.Join(folder, inner)
		if _, err := os.Stat(filepath.Join(root, "core", "core.js")); err == nil {
			return Source{name: "miniwob", files: os.DirFS(root), origin: "MiniWoB++"}, nil
		}
	}
	return Source{}, fmt.Errorf("there is no MiniWoB++ in %s; get it with: pip install --no-deps --target FOLDER miniwob", folder)
}

// choose returns the tasks that have these names, or match them as patterns. With none, it returns all.
func (s Source) choose(patterns []string) ([]string, error) {
	all := s.tasks()
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has no task pages", s.origin)
	}
	if len(patterns) == 0 {
		return all, nil
	}
	var chosen []string
	for _, pattern := range patterns {
		matching := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
			matches, _ := path.Match(pattern, name) // a malformed pattern matches nothing
			return !matches
		})
		if len(matching) == 0 {
			return nil, fmt.Errorf("%s has no task %q; it has %s", s.origin, pattern, words.Shorten(strings.Join(all, ", "), maxListRunes))
		}
		chosen = append(chosen, matching...)
	}
	return chosen, nil
}

func (s Source) tasks() []string {
	if s.applications != nil {
		return s.applications.names
	}
	all, _ := fs.Glob(s.files, s.page("*")) // the pattern is valid
	for i, page := range all {
		all[i] = strings.TrimSuffix(path.Base(page), ".html")
	}
	return all
}

func (s Source) page(task string) string { return s.name + "/" + task + ".html" }

// ReadTasks reads the names of tasks from a file, in which # starts a comment.
func ReadTasks(file string) ([]string, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("read the list of tasks: %w", err)
	}
	var names []string
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "#")
		names = append(names, strings.Fields(strings.ReplaceAll(line, ",", " "))...)
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s names no task", file)
	}
	return names, nil
}
