package tools

import (
	"fmt"
	"slices"
	"strings"
)

const maxUnknownNamed = 3

// Ignored is a sentence that names the arguments which the tool does not take, or "" if there are none. They are no
// error, but a caller who is not told would think that they had been obeyed.
func (t Tool) Ignored(arguments string) string {
	given, _ := decodeLoosely[map[string]any](arguments)
	names := unknownIn(t.Params, given)
	slices.Sort(names)
	names = slices.Compact(names)
	if len(names) == 0 {
		return ""
	}
	if len(names) > maxUnknownNamed {
		names = append(names[:maxUnknownNamed], "others")
	}
	return fmt.Sprintf("(Ignored, as %s has no such argument: %s.)", t.Name, strings.Join(names, ", "))
}

func unknownIn(params []Param, given map[string]any) (names []string) {
	for key := range given {
		at := slices.IndexFunc(params, func(param Param) bool { return param.answersTo(key) })
		if at < 0 && given[key] != nil {
			names = append(names, fmt.Sprintf("%.30q", key))
		}
		if at < 0 || params[at].Type != Array {
			continue
		}
		items, _ := given[key].([]any)
		for _, item := range items {
			object, _ := item.(map[string]any)
			names = append(names, unknownIn(params[at].Items, object)...)
		}
	}
	return names
}

func (p Param) answersTo(key string) bool {
	matches := func(name string) bool { return sameName(key, name) }
	return matches(p.Name) || slices.ContainsFunc(p.Aliases, matches)
}
