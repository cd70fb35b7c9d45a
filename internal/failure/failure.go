// Package failure holds failures that a person reads. Each has a key and parameters beside its English, so that the
// panel can say all of it in the user's language.
package failure

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
)

// causeBlank is the blank that another failure fills.
const causeBlank = "cause"

// CodeInvalid is the code of a mistake in what a person has written or given.
const CodeInvalid = "invalid"

// Failure is why something did not succeed.
type Failure struct {
	Code    string            `json:"code" doc:"The class of the failure, for programs."`
	Message string            `json:"message" doc:"All of it, in English."`
	Key     string            `json:"key,omitempty" doc:"Names the sentence, for translations."`
	Params  map[string]string `json:"params,omitempty" doc:"What fills the sentence's {blanks}."`
	Cause   *Failure          `json:"cause,omitempty" doc:"What fills its {cause}."`
	Phrases Phrases           `json:"phrases,omitempty" nullable:"false" doc:"The hub's own sentences within its params or, if it has no key, within its message."`
}

func (f *Failure) Error() string { return f.Message }

// Kind is one sentence, with {blanks}.
type Kind struct {
	Code, Key, English string
}

var (
	kinds = map[string]Kind{}
	blank = regexp.MustCompile(`\{\w+\}`)
)

// Define registers a sentence, in a package-level variable. A kind with no code takes that of its cause.
func Define(code, key, english string) Kind {
	if _, taken := kinds[key]; taken {
		panic("failure: the key " + key + " is defined twice")
	}
	kinds[key] = Kind{Code: code, Key: key, English: english}
	return kinds[key]
}

// Refusal defines why something that a person has entered or asked for is not taken.
func Refusal(key, english string) Kind { return Define("refused", key, english) }

// Mistakes returns a Define for kinds of bad input whose keys all start with the prefix.
func Mistakes(prefix string) func(key, english string) Kind {
	return func(key, english string) Kind { return Define(CodeInvalid, prefix+key, english) }
}

// Kinds lists every sentence, by key.
func Kinds() []Kind {
	var all []Kind
	for _, key := range slices.Sorted(maps.Keys(kinds)) {
		all = append(all, kinds[key])
	}
	return all
}

// New makes a failure from names and values in turn, as slog takes them. A *Failure named "cause" becomes its Cause.
// Those in any other error become its Phrases, and an error that holds none is a Quotation.
func (k Kind) New(pairs ...any) *Failure {
	made := &Failure{Code: k.Code, Key: k.Key}
	for pair := range slices.Chunk(pairs, 2) {
		made.set(fmt.Sprint(pair[0]), pair[len(pair)-1])
	}
	if made.Code == "" && made.Cause != nil {
		made.Code = made.Cause.Code
	}
	made.Message = blank.ReplaceAllStringFunc(k.English, made.fill)
	return made
}

// Is reports whether a failure, or any of its causes, is of this kind.
func (k Kind) Is(f *Failure) bool {
	return f != nil && (f.Key == k.Key || k.Is(f.Cause))
}

func (f *Failure) set(name string, value any) {
	if cause, is := value.(*Failure); is && name == causeBlank {
		f.Cause = cause
		return
	}
	if f.Params == nil {
		f.Params = map[string]string{}
	}
	f.Params[name] = fmt.Sprint(value)
	if err, is := value.(error); is {
		f.Phrases = append(f.Phrases, phrasesOrQuotation(err)...)
	}
}

func (f *Failure) fill(blank string) string {
	name := blank[1 : len(blank)-1]
	if name == causeBlank && f.Cause != nil {
		return f.Cause.Message
	}
	return f.Params[name]
}
