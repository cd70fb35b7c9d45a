package formula

import (
	"regexp"
	"regexp/syntax"
	"strings"

	"golang.org/x/text/unicode/norm"

	"errand/internal/failure"
	"errand/internal/words"
)

func toText(_ *evaluation, arguments []any) (any, error) {
	if arguments[0] == nil {
		return nil, errNothing
	}
	return Print(arguments[0]), nil
}

// holds refuses an empty part, since every text holds that: an empty parameter would pick every row.
func holds(_ *evaluation, arguments []any) (any, error) {
	text, part, err := both(asText, arguments[0], arguments[1])
	if err != nil {
		return nil, err
	}
	if loose(part) == "" {
		return nil, emptyPart.New()
	}
	return strings.Contains(loose(text), loose(part)), nil
}

func same(_ *evaluation, arguments []any) (any, error) {
	text, other, err := both(asText, arguments[0], arguments[1])
	return loose(text) == loose(other), err
}

func blank(_ *evaluation, arguments []any) (any, error) {
	if list, err := asList(arguments[0]); err == nil {
		return len(list) == 0, nil
	}
	return loose(Print(arguments[0])) == "", nil
}

func slug(_ *evaluation, arguments []any) (any, error) {
	text, err := asText(arguments[0])
	if err != nil {
		return nil, err
	}
	plain := words.Plain(text)
	if plain == "" {
		return nil, noLetters.New("value", shown(text))
	}
	return norm.NFC.String(strings.ReplaceAll(plain, " ", "-")), nil
}

func loose(text string) string { return words.Line(words.Fold(text)) }

// match returns what a pattern finds, or what its first brackets find.
func match(e *evaluation, arguments []any) (any, error) {
	text, pattern, err := both(asText, arguments[0], arguments[1])
	if err != nil {
		return nil, err
	}
	found, err := e.search(text, pattern)
	if err != nil {
		return nil, err
	}
	if found == nil {
		return nil, noMatch.New("value", shown(text), "pattern", failure.Quoted(pattern))
	}
	return found[min(1, len(found)-1)], nil
}

func (e *evaluation) search(text, pattern string) ([]string, error) {
	if len(pattern) > longestSource {
		return nil, errTooLarge
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, badPattern.New("pattern", failure.Quoted(pattern))
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return nil, err
	}
	if err := e.spend(len(program.Inst) * (len(text) + operation)); err != nil {
		return nil, err
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	return compiled.FindStringSubmatch(text), nil
}

func join(_ *evaluation, arguments []any) (any, error) {
	list, err := asList(arguments[0])
	if err != nil {
		return nil, err
	}
	between := option(arguments, 1)
	if len(list)*len(between) > largestValue {
		return nil, errTooLarge
	}
	return joined(list, between), nil
}

func uniq(_ *evaluation, arguments []any) (any, error) {
	list, err := asList(arguments[0])
	seen := map[string]bool{}
	once := []any{}
	for _, item := range list {
		if printed := Print(item); !seen[printed] {
			seen[printed] = true
			once = append(once, item)
		}
	}
	return once, err
}
