package formula

import (
	"encoding/json"
	"fmt"
	"math"
	"time"

	"errand/agent/workflow/formula/amount"
)

// JSON returns a value as other programs take it: numbers as they print, and times as RFC 3339 or a plain date.
func JSON(value any) any {
	return mapLeaves(value, func(leaf any) any {
		if at, is := leaf.(time.Time); is && len(Print(at)) > len(time.DateOnly) {
			return at.Format(time.RFC3339)
		}
		switch plain := plainValue(leaf).(type) {
		case nil, bool:
			return plain
		case float64:
			if !math.IsInf(plain, 0) && !math.IsNaN(plain) {
				return json.Number(amount.Print(plain))
			}
		}
		return Print(leaf)
	})
}

func mapLeaves(value any, change func(any) any) any {
	switch plain := plainValue(value).(type) {
	case []any:
		list := make([]any, len(plain))
		for i, item := range plain {
			list[i] = mapLeaves(item, change)
		}
		return list
	case map[string]any:
		fields := make(map[string]any, len(plain))
		for name, field := range plain {
			fields[name] = mapLeaves(field, change)
		}
		return fields
	}
	return change(value)
}

// Stored are named values that come back from JSON as they went in: a date as a date, in its time zone.
type Stored map[string]any

// The keys begin with a character that no heading on a page has.
const (
	timeKey     = "\x01time"
	zoneKey     = "\x01zone"
	durationKey = "\x01duration"
)

// MarshalJSON implements json.Marshaler.
func (s Stored) MarshalJSON() ([]byte, error) {
	return json.Marshal(mapLeaves(map[string]any(s), func(leaf any) any {
		switch leaf := leaf.(type) {
		case time.Time:
			return map[string]any{timeKey: leaf.Format(time.RFC3339Nano), zoneKey: leaf.Location().String()}
		case time.Duration:
			return map[string]any{durationKey: leaf.String()}
		case fmt.Stringer:
			return leaf.String()
		}
		return leaf
	}))
}

// UnmarshalJSON implements json.Unmarshaler.
func (s *Stored) UnmarshalJSON(data []byte) error {
	var values map[string]any
	if err := json.Unmarshal(data, &values); err != nil {
		return err
	}
	for name, value := range values {
		values[name] = revived(value)
	}
	*s = values
	return nil
}

func revived(value any) any {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			value[i] = revived(item)
		}
	case map[string]any:
		if at, err := time.Parse(time.RFC3339Nano, Print(value[timeKey])); err == nil {
			return inZone(at, Print(value[zoneKey]))
		}
		if duration, err := time.ParseDuration(Print(value[durationKey])); err == nil {
			return duration
		}
		for name, field := range value {
			value[name] = revived(field)
		}
	}
	return value
}

func inZone(at time.Time, name string) time.Time {
	if zone, err := time.LoadLocation(name); err == nil && name != "" {
		return at.In(zone)
	}
	return at
}
