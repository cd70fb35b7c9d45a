// Package tools defines each tool once: its name, its arguments, what it does, how the gate judges it and how a
// workflow records it.
package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
)

// Risk is the least that a tool puts at stake. The gate may judge a call higher.
type Risk string

// The levels, from the lowest.
const (
	Safe     Risk = "safe"
	Low      Risk = "low"
	Medium   Risk = "medium"
	High     Risk = "high"
	Critical Risk = "critical"
)

// AtLeast reports whether a level is another or above it.
func (r Risk) AtLeast(other Risk) bool {
	levels := []Risk{Safe, Low, Medium, High, Critical}
	return slices.Index(levels, r) >= slices.Index(levels, other)
}

// Tool is something that a model, a workflow or a REST client can ask for.
type Tool struct {
	Name        string
	Aliases     []string
	Description string
	Params      []Param
	Risk        Risk
	Core        bool   // offered even in a small context
	Acts        bool   // has an effect, so it must happen at most once
	Verb        string // begins its approval, as in "Click"
	// Does says what a call would do. It may be nil if the tool only looks.
	Does   func(Args) (Behaviour, error)
	Record Recording
	// Targets names the elements to resolve before the gate judges the call. It may be nil.
	Targets func(context.Context, *Call) ([]browser.Target, error)
	Run     func(context.Context, *Call) (browser.Result, error)
}

// Plain is the tool without its rare params.
func (t Tool) Plain() Tool {
	t.Params = slices.DeleteFunc(slices.Clone(t.Params), func(param Param) bool { return param.Rare })
	return t
}

// Call is one use of a tool.
type Call struct {
	ID        string
	OwnerID   string
	TaskID    string // empty in a direct call
	BrowserID string
	Args      Args
	MaxChars  int
	Targets   []browser.Target
	Elements  []browser.Element // one for each target
	// Look sends an op that changes nothing.
	Look func(context.Context, browser.Op) (browser.Result, error)
	// Send sends the call's own op, under the call's id. Run calls it once at most.
	Send func(context.Context, browser.Op) (browser.Result, error)
}

// Ref is the first element's ref, or zero.
func (c *Call) Ref() int {
	if len(c.Elements) == 0 {
		return 0
	}
	return c.Elements[0].Ref
}

// FailedError is a failure that goes back to the caller as the tool's result. Any other error is the hub's own.
type FailedError struct {
	Result browser.Result
}

func (e *FailedError) Error() string { return e.Result.Text }

// Fail makes a FailedError.
func Fail(fault browser.Fault, format string, args ...any) error {
	return &FailedError{browser.Failure(fault, format, args...)}
}

func badArguments(format string, args ...any) error {
	return Fail(browser.FaultArguments, format, args...)
}

// Set is a list of tools, in the order in which they are offered.
type Set []Tool

// Browser returns every tool that needs only a browser.
func Browser(files Files) Set {
	return slices.Concat(readingTools(), pointerTools(), fieldTools(), Set{uploadTool(files)}, pageTools(), tabTools())
}

// Find returns the tool with that name or alias, however it is cased or separated.
func (s Set) Find(name string) (Tool, bool) {
	name = strings.TrimPrefix(strings.TrimSpace(name), "functions.")
	matches := func(known string) bool { return sameName(known, name) }
	for _, tool := range s {
		if matches(tool.Name) || slices.ContainsFunc(tool.Aliases, matches) {
			return tool, true
		}
	}
	return Tool{}, false
}

// Names lists the tools' names.
func (s Set) Names() []string {
	names := make([]string, len(s))
	for i, tool := range s {
		names[i] = tool.Name
	}
	return names
}

// Unknown says that no tool has that name, and which there are.
func (s Set) Unknown(name string) string {
	return fmt.Sprintf("There is no tool %.40q. The tools are: %s.", name, strings.Join(s.Names(), ", "))
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func sameName(a, b string) bool {
	return strings.EqualFold(separators.Replace(a), separators.Replace(b))
}
