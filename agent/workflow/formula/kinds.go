package formula

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"errand/agent/workflow/formula/amount"
	"errand/agent/workflow/formula/dates"
	"errand/internal/failure"
)

// plainValue turns any number into a float64, any list into []any and any map into map[string]any.
func plainValue(value any) any {
	switch value.(type) {
	case nil, string, bool, float64, time.Time, time.Duration, []any, map[string]any:
		return value
	}
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return float64(v.Int())
	case v.CanUint():
		return float64(v.Uint())
	case v.Kind() == reflect.Slice:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = v.Index(i).Interface()
		}
		return list
	case v.Kind() == reflect.Map:
		fields := make(map[string]any, v.Len())
		for key, field := range v.Seq2() {
			fields[Print(key.Interface())] = field.Interface()
		}
		return fields
	}
	return value
}

// Print writes a value as a person would: 25, 0.3, 2027-03-04, and a list with commas.
func Print(value any) string {
	switch value := value.(type) {
	case time.Month, time.Weekday, time.Duration:
		return fmt.Sprint(value)
	case int:
		return strconv.Itoa(value)
	}
	switch value := plainValue(value).(type) {
	case nil:
		return ""
	case float64:
		return amount.Print(value)
	case time.Time:
		return dates.Print(value)
	case []any:
		return joined(value, ", ")
	case map[string]any:
		var written strings.Builder
		encoder := json.NewEncoder(&written)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(JSON(value)) // which is plain data
		return strings.TrimSpace(written.String())
	default:
		return fmt.Sprint(value)
	}
}

func joined(list []any, between string) string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = Print(item)
	}
	return strings.Join(texts, between)
}

// shown names a value in a message.
func shown(value any) *failure.Failure {
	switch value := plainValue(value).(type) {
	case nil:
		return aNothing.New()
	case string:
		return theText.New("value", failure.Quoted(value))
	case float64:
		return theNumber.New("value", Print(value))
	case time.Time:
		return theDate.New("value", Print(value))
	case []any:
		return aList.New()
	case map[string]any:
		return aRow.New()
	}
	return failure.Text(Print(value), nil)
}

func asTruth(value any) (bool, error) {
	switch value {
	case true, "true":
		return true, nil
	case false, "false":
		return false, nil
	}
	return false, notATruth.New("value", shown(value))
}

func asList(value any) ([]any, error) {
	list, is := plainValue(value).([]any)
	if !is {
		return nil, notAList.New("value", shown(value))
	}
	return list, nil
}

func asText(value any) (string, error) {
	switch plainValue(value).(type) {
	case nil, []any, map[string]any:
		return "", notAText.New("value", shown(value))
	}
	return Print(value), nil
}

func asNumber(value any) (float64, error) {
	switch value := plainValue(value).(type) {
	case float64:
		return value, nil
	case string:
		return amount.Read(value, "")
	}
	return 0, notANumber.New("value", shown(value))
}

func asWhole(value any) (int, error) {
	number, err := asNumber(value)
	if err == nil && (number != math.Trunc(number) || math.Abs(number) > math.MaxInt32) {
		err = notWhole.New("value", shown(value))
	}
	return int(number), err
}

func (e *evaluation) asDate(value any) (time.Time, error) {
	switch value := value.(type) {
	case time.Time:
		return value, nil
	case string:
		return dates.Read(value, e.Now, "")
	}
	return time.Time{}, notADate.New("value", shown(value))
}
