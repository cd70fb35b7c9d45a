package formula

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"

	"errand/internal/failure"
)

// The bounds of one expression. Work is counted, so that an expression fails alike on every machine, and the
// clock is only for what the count misses.
const (
	largestValue = 8 << 20 // bytes, near enough
	mostWork     = 64 << 20
	operation    = 64 // the work of one operation, and of one item of a list, in bytes read
	longestRun   = 10 * time.Second
)

var (
	errTooLarge = valueTooLarge.New()
	errTooLong  = tooMuchWork.New()
	errNothing  = noValue.New()
)

type evaluation struct {
	Scope
	work     int
	deadline time.Time
}

func evaluate(source string, s Scope) (any, error) {
	if value := s.Values[source]; value != nil {
		return value, nil
	}
	compiled, err := compile(source)
	if err != nil {
		return nil, &Error{source, err}
	}
	if s.Now.IsZero() {
		s.Now = time.Now()
	}
	e := &evaluation{Scope: s, deadline: time.Now().Add(longestRun)}
	machine := vm.VM{MemoryBudget: largestValue / 4}
	value, err := machine.Run(compiled.program, e.operations())
	if err != nil {
		return nil, &Error{source, reason(err)}
	}
	if value == nil {
		return nil, &Error{source, errNothing}
	}
	return value, nil
}

// reason takes off the excerpt of the source that expr adds to an error.
func reason(err error) error {
	var at *file.Error
	switch {
	case !errors.As(err, &at):
		return err
	case strings.Contains(at.Message, "memory budget"):
		return errTooLarge
	case strings.Contains(at.Message, "interface conversion") || strings.Contains(at.Message, "reflect"):
		return wrongKind.New()
	case at.Prev != nil:
		return at.Prev
	}
	return failure.Quotation(at.Message)
}

// operations are what the rewriter's calls call.
func (e *evaluation) operations() map[string]any {
	return map[string]any{
		"$name": e.name, "$member": e.member, "$slice": e.slice, "$unary": unary, "$binary": e.binary, "$truth": asTruth,
		"$counted": e.counted, "$sized": e.sized, "$helper": e.helper, "$receiver": e.receiver,
	}
}

func (e *evaluation) spend(work int) error {
	e.work += work
	if e.work > mostWork || time.Now().After(e.deadline) {
		return errTooLong
	}
	return nil
}

func (e *evaluation) counted(value any) (any, error) { return value, e.spend(operation) }

func (e *evaluation) sized(value any) (any, error) {
	size := sizeOf(value, largestValue)
	if size > largestValue {
		return nil, errTooLarge
	}
	return value, e.spend(size)
}

// sizeOf gives up past a limit, since a list that holds another twice, over and over, is small only in memory.
func sizeOf(value any, limit int) int {
	size := operation
	switch value := plainValue(value).(type) {
	case string:
		size += len(value)
	case []any:
		for _, item := range value {
			if size += sizeOf(item, limit-size); size > limit {
				break
			}
		}
	case map[string]any:
		for name, item := range value {
			if size += len(name) + sizeOf(item, limit-size); size > limit {
				break
			}
		}
	}
	return size
}

func (e *evaluation) name(name string) (any, error) {
	value, known := e.Values[name]
	if !known {
		return nil, noValueYet.New("name", failure.Quoted(name), "names", listed(slices.Collect(maps.Keys(e.Values))))
	}
	return value, nil
}

func (e *evaluation) helper(name string, arguments ...any) (any, error) {
	if err := e.spend(sizeOf(arguments, mostWork)); err != nil {
		return nil, err
	}
	value, err := helpers[name].run(e, arguments)
	if err != nil {
		return nil, err
	}
	return e.sized(value)
}

// receiver is what a method is called on.
func (e *evaluation) receiver(value any) (any, error) {
	switch value.(type) {
	case time.Duration, time.Month, time.Weekday:
		return value, nil
	}
	return e.asDate(value)
}
