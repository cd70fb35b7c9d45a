// Package named keeps the values that a run has named, in a form that comes back from storage with its types.
package named

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"errand/agent/workflow/formula"
)

// MaxBytes bounds all that a Pool holds, since it is stored after each step of its run.
const MaxBytes = 4 << 20

const longestInline = 200

// ErrTooLarge says that a value does not fit beside the others.
var ErrTooLarge = errors.New("the run's values are too large")

// Ref stands for a value. A short value is its own Ref, so that only a long one takes room in the Pool.
type Ref string

// Pool holds each long value once, however many names, loops and checkpoints refer to it. Its zero value is empty.
type Pool struct {
	Long map[Ref]json.RawMessage `json:"long,omitempty"`

	decoded map[Ref]any
}

// Put takes a value made of texts, numbers, truth values, times, lists and objects. Of the values that the Pool has,
// it keeps only those in use.
func (p *Pool) Put(value any, inUse func() []Ref) (Ref, error) {
	data, err := json.Marshal(formula.Stored{"": value})
	if err != nil || len(data) <= longestInline {
		return Ref(data), err
	}
	ref := Ref(fmt.Sprintf("#%.12x", sha256.Sum256(data)))
	if p.Long[ref] != nil {
		return ref, nil
	}
	if p.keep(inUse())+len(data) > MaxBytes {
		return "", ErrTooLarge
	}
	if p.Long == nil {
		p.Long = map[Ref]json.RawMessage{}
	}
	p.Long[ref] = data
	return ref, nil
}

// keep returns the size of what is left.
func (p *Pool) keep(refs []Ref) (size int) {
	maps.DeleteFunc(p.Long, func(ref Ref, _ json.RawMessage) bool { return !slices.Contains(refs, ref) })
	maps.DeleteFunc(p.decoded, func(ref Ref, _ any) bool { return p.Long[ref] == nil })
	for _, data := range p.Long {
		size += len(data)
	}
	return size
}

// Get returns a value. The caller must not change it.
func (p *Pool) Get(ref Ref) any {
	if !strings.HasPrefix(string(ref), "#") {
		return decode([]byte(ref))
	}
	if p.decoded == nil {
		p.decoded = map[Ref]any{}
	}
	if p.decoded[ref] == nil {
		p.decoded[ref] = decode(p.Long[ref])
	}
	return p.decoded[ref]
}

func decode(data []byte) any {
	var stored formula.Stored
	_ = json.Unmarshal(data, &stored) // Put has written it
	return stored[""]
}
