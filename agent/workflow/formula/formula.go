// Package formula works out the ${…} in a workflow's texts. Each holds an expression of github.com/expr-lang/expr.
// What a name holds is only ever a value: nothing that a page or a parameter says is evaluated.
package formula

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"errand/internal/failure"
	"errand/internal/words"
)

// Scope is what an expression can see. Values are texts, numbers, truths, times, and lists and maps of these.
type Scope struct {
	Values map[string]any
	Now    time.Time // in the owner's time zone
}

// Error is a mistake in one expression, or the reason why it has no value.
type Error struct {
	Source string
	Reason error
}

func (e *Error) Error() string {
	return fmt.Sprintf("${%s}: %v", words.Shorten(e.Source, 80), e.Reason)
}

func (e *Error) Unwrap() error { return e.Reason }

// Check says what is wrong with the expressions of a text, which may use the given names only.
func Check(text string, names []string) error {
	parts, err := split(text)
	if err != nil {
		return err
	}
	for _, part := range parts {
		if !part.isExpression || slices.Contains(names, part.text) {
			continue
		}
		compiled, err := compile(part.text)
		if err != nil {
			return &Error{part.text, err}
		}
		for _, name := range compiled.names {
			if !slices.Contains(names, name) {
				return &Error{part.text, unknownName(name, names)}
			}
		}
	}
	return nil
}

// Names lists the names that a text uses, once each. An expression with a mistake uses none.
func Names(text string) (names []string) {
	parts, _ := split(text)
	for _, part := range parts {
		if !part.isExpression {
			continue
		}
		if compiled, err := compile(part.text); err == nil {
			names = append(names, compiled.names...)
		}
	}
	return distinct(names)
}

// Value works out a text. A lone ${…} keeps its type, and anything else is a text.
func Value(text string, s Scope) (any, error) {
	parts, err := split(strings.TrimSpace(text))
	if err != nil {
		return nil, err
	}
	if len(parts) == 1 && parts[0].isExpression {
		return evaluate(parts[0].text, s)
	}
	return Text(text, s, nil)
}

// Text puts each expression's value in its place, through escape unless that is nil.
func Text(text string, s Scope, escape func(string) string) (string, error) {
	parts, err := split(text)
	if err != nil {
		return "", err
	}
	var whole strings.Builder
	for _, part := range parts {
		if !part.isExpression {
			whole.WriteString(part.text)
			continue
		}
		value, err := evaluate(part.text, s)
		if err != nil {
			return "", err
		}
		printed := Print(value)
		if escape != nil {
			printed = escape(printed)
		}
		if whole.Len()+len(printed) > largestValue {
			return "", &Error{part.text, errTooLarge}
		}
		whole.WriteString(printed)
	}
	return whole.String(), nil
}

// Truth works out a condition. Only true and false will do, also as texts, which is what a parameter holds.
func Truth(text string, s Scope) (bool, error) {
	value, err := Value(text, s)
	if err != nil {
		return false, err
	}
	truth, err := asTruth(value)
	if err != nil {
		return false, fmt.Errorf("%s: %w", words.Shorten(text, 80), err)
	}
	return truth, nil
}

// List works out what a loop goes through.
func List(text string, s Scope) ([]any, error) {
	value, err := Value(text, s)
	if err != nil {
		return nil, err
	}
	list, err := asList(value)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", words.Shorten(text, 80), err)
	}
	return list, nil
}

func unknownName(name string, names []string) error {
	if len(names) == 0 {
		return noSuchName.New("name", failure.Quoted(name))
	}
	return noSuchNameHere.New("name", failure.Quoted(name), "names", listed(names))
}

// listed quotes names for a message.
func listed(names []string) string {
	var quoted []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		quoted = append(quoted, fmt.Sprintf("%.60q", name))
	}
	return words.Shorten(strings.Join(quoted, ", "), 600)
}

func distinct(texts []string) (once []string) {
	for _, text := range texts {
		if !slices.Contains(once, text) {
			once = append(once, text)
		}
	}
	return once
}

// Expressions lists each ${…} of a text.
func Expressions(text string) (written []string) {
	parts, _ := split(text) // a text that cannot be read has none
	for _, part := range parts {
		if part.isExpression {
			written = append(written, "${"+part.text+"}")
		}
	}
	return written
}
