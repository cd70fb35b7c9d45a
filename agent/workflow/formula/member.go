package formula

import (
	"maps"
	"slices"
	"strings"

	"errand/internal/failure"
	"errand/internal/words"
)

// member is row.No, row["Due date"] or rows[0]. Only row?.No may come to nothing.
func (e *evaluation) member(of, key any, optional bool) (any, error) {
	value, err := memberOf(of, key)
	if err != nil && !optional {
		return nil, err
	}
	return value, e.spend(operation)
}

func memberOf(of, key any) (any, error) {
	switch of := plainValue(of).(type) {
	case map[string]any:
		return column(of, Print(key))
	case []any:
		if name, isName := key.(string); isName {
			return nil, columnOfList.New("name", failure.Quoted(name))
		}
		index, err := asWhole(key)
		if err != nil {
			return nil, err
		}
		if index < -len(of) || index >= len(of) {
			return nil, noSuchItem.New("count", len(of), "index", index)
		}
		return of[(index+len(of))%len(of)], nil
	}
	return nil, columnOfValue.New("value", shown(of), "name", failure.Quoted(Print(key)))
}

// column also finds "Due date" as due_date, if no other column reads the same.
func column(row map[string]any, name string) (any, error) {
	if value, has := row[name]; has {
		return value, nil
	}
	var alike []any
	for heading, value := range row {
		if bare(name) != "" && bare(heading) == bare(name) {
			alike = append(alike, value)
		}
	}
	if len(alike) != 1 {
		return nil, noSuchColumn.New("name", failure.Quoted(name), "names", listed(slices.Collect(maps.Keys(row))))
	}
	return alike[0], nil
}

var withoutGaps = strings.NewReplacer(" ", "", "_", "", "-", "", "\u00a0", "")

func bare(name string) string { return withoutGaps.Replace(words.Fold(name)) }

// slice cuts a text by characters, where expr would cut by bytes.
func (e *evaluation) slice(of, from, to any) (any, error) {
	if text, isText := of.(string); isText {
		runes, err := cut([]rune(text), from, to)
		if err != nil {
			return nil, err
		}
		return string(runes), e.spend(len(text))
	}
	list, err := asList(of)
	if err != nil {
		return nil, err
	}
	return cut(list, from, to)
}

func cut[T any](items []T, from, to any) ([]T, error) {
	bounds := []int{0, len(items)}
	for i, given := range []any{from, to} {
		if given == nil {
			continue
		}
		at, err := asWhole(given)
		if err != nil {
			return nil, err
		}
		if at < 0 {
			at += len(items)
		}
		bounds[i] = min(max(at, 0), len(items))
	}
	return items[min(bounds[0], bounds[1]):bounds[1]], nil
}
