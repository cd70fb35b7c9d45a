package gate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"errand/agent/ask"
	"errand/agent/tools"
)

// argumentValues are a call's arguments as an approval shows them.
func argumentValues(args tools.Args) (values []ask.Value) {
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if !slices.Contains([]string{"ref", "selector", "accept"}, name) {
			values = append(values, ask.Value{Name: name, Value: plainly(args[name])})
		}
	}
	return values
}

// plainly writes an argument for a person. A list has a line for each item.
func plainly(argument any) string {
	switch argument := argument.(type) {
	case []tools.Args:
		lines := make([]string, len(argument))
		for i, item := range argument {
			lines[i] = itemInWords(item)
		}
		return strings.Join(lines, "\n")
	case float64:
		return strconv.FormatFloat(argument, 'f', -1, 64)
	default:
		return fmt.Sprint(argument)
	}
}

func itemInWords(item tools.Args) string {
	name, named := item["name"]
	if value, valued := item["value"]; named && valued && len(item) == 2 {
		return plainly(name) + ": " + plainly(value)
	}
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(item)) {
		parts = append(parts, key+": "+plainly(item[key]))
	}
	return strings.Join(parts, ", ")
}
