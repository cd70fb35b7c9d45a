package eval

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"errand/internal/words"
)

const (
	taskList       = "real-tasks.json"
	checkerTimeout = time.Minute
	maxReasonRunes = 300
)

// runChecker calls verify(address) of the file that it is given, and prints what that returns as its last line.
const runChecker = `import json, runpy, sys
solved, why = runpy.run_path(sys.argv[1])["verify"](sys.argv[2])
print("\n" + json.dumps({"solved": bool(solved), "why": str(why)}))`

// applications are those of WebArena-Infinity, with their tasks.
type applications struct {
	python string
	names  []string // such as "gmail.e1", in the order of the lists
	tasks  map[string]applicationTask
}

type applicationTask struct {
	ID          string `json:"id"`
	Instruction string `json:"instruction"`
	Checker     string `json:"verify"` // a Python file within the folder
	folder      string
}

// WebArena returns the tasks of the WebArena-Infinity applications in a folder: a checkout, or its apps folder.
func WebArena(ctx context.Context, folder, python string) (Source, error) {
	all := &applications{python: python, tasks: map[string]applicationTask{}}
	for _, parent := range []string{folder, filepath.Join(folder, "apps")} {
		entries, _ := os.ReadDir(parent) // one of the two need not exist
		for _, entry := range entries {
			if err := all.add(filepath.Join(parent, entry.Name())); err != nil {
				return Source{}, err
			}
		}
	}
	if len(all.names) == 0 {
		return Source{}, fmt.Errorf("there is no WebArena-Infinity in %s; name a checkout of web-arena-x/webarena-infinity", folder)
	}
	if _, err := all.runPython(ctx, "pass"); err != nil {
		return Source{}, fmt.Errorf("the checkers need Python; name it with --python: %w", err)
	}
	return Source{origin: "WebArena-Infinity", applications: all}, nil
}

// add takes the tasks of a folder, if it is an application's.
func (a *applications) add(folder string) error {
	if !isFile(os.DirFS(folder), taskList) {
		return nil
	}
	file := filepath.Join(folder, taskList)
	var listed []applicationTask
	text, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(text, &listed)
	}
	if err != nil {
		return fmt.Errorf("read %s: %w", file, err)
	}
	for _, task := range listed {
		if !filepath.IsLocal(task.Checker) || strings.ContainsAny(task.ID, `/\`) {
			return fmt.Errorf("%s: task %q needs a plain id, and a checker within its application's folder", file, task.ID)
		}
		task.folder = folder
		name := filepath.Base(folder) + "." + strings.TrimPrefix(task.ID, "task_")
		a.names = append(a.names, name)
		a.tasks[name] = task
	}
	return nil
}

// judge has a task's checker look at the application's state. ending says how the task ended.
func (a *applications) judge(ctx context.Context, name, address, ending string) (verdict, error) {
	task := a.tasks[name]
	output, err := a.runPython(ctx, runChecker, filepath.Join(task.folder, task.Checker), address)
	var checked struct {
		Solved bool
		Why    string
	}
	if err == nil {
		err = json.Unmarshal(lastLine(output), &checked)
	}
	switch {
	case err != nil:
		return verdict{}, fmt.Errorf("run the task's checker, which needs `pip install requests`: %w", err)
	case checked.Solved:
		return verdict{reward: 1}, nil
	}
	return verdict{reason: ending + "; the checker says: " + words.Shorten(checked.Why, maxReasonRunes)}, nil
}

func (a *applications) runPython(ctx context.Context, program string, arguments ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, checkerTimeout)
	defer cancel()
	var complaint bytes.Buffer
	command := exec.CommandContext(ctx, a.python, append([]string{"-B", "-c", program}, arguments...)...)
	command.Env = append(os.Environ(), "no_proxy=127.0.0.1")
	command.Stderr = &complaint
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w %s", a.python, err, lastLine(complaint.Bytes()))
	}
	return output, nil
}

func lastLine(text []byte) []byte {
	text = bytes.TrimSpace(text)
	return text[bytes.LastIndexByte(text, '\n')+1:]
}
