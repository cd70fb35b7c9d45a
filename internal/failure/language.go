package failure

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// Language is one of the extension's catalogues, for what the hub sends where no screen of its own can translate it.
// It words a failure as extension/src/i18n/failure.ts does.
type Language map[string]string

// Text is a message with its blanks filled from names and values in turn. It is empty if one stays open.
func (l Language) Text(key string, pairs ...string) string {
	whole := true
	text := blank.ReplaceAllStringFunc(l[key], func(blank string) string {
		for pair := range slices.Chunk(pairs, 2) {
			if blank == "{"+pair[0]+"}" {
				return pair[1]
			}
		}
		whole = false
		return ""
	})
	if !whole {
		return ""
	}
	return text
}

// Quote puts words in the language's quotation marks.
func (l Language) Quote(words string) string { return l.Text("quoted", "words", words) }

// Say translates a failure. A sentence that the language lacks stays English.
func (l Language) Say(f *Failure) string {
	if f.Key == "" {
		return l.reword(f.Message, f.Phrases)
	}
	var pairs []string
	if f.Cause != nil {
		pairs = append(pairs, causeBlank, l.Say(f.Cause))
	}
	for name := range f.Params {
		pairs = append(pairs, name, l.reword(l.value(f, name), f.Phrases))
	}
	return cmp.Or(l.Text("failure."+f.Key, pairs...), f.Message)
}

func (l Language) reword(text string, phrases Phrases) string {
	// A short sentence may also stand within a longer one.
	longestFirst := slices.SortedFunc(slices.Values(phrases), func(a, b *Failure) int { return len(b.Message) - len(a.Message) })
	var pairs []string
	for _, phrase := range longestFirst {
		pairs = append(pairs, phrase.Message, l.Say(phrase))
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

func (l Language) value(f *Failure, name string) string {
	value := f.Params[name]
	if described, has := f.Params[name+"_json"]; has {
		return cmp.Or(l.step(described), value)
	}
	if words, err := strconv.Unquote(value); err == nil && strings.HasPrefix(value, `"`) {
		return l.Quote(words)
	}
	return value
}

// step names a workflow's step by its kind and what it works on, or a control by its name. The panel says more.
func (l Language) step(described string) string {
	var step struct {
		Do, Name, Label, Value string
		Target                 struct{ Name string }
	}
	if json.Unmarshal([]byte(described), &step) != nil {
		return ""
	}
	words := l["flow.kind."+step.Do]
	if subject := cmp.Or(step.Target.Name, step.Label, step.Name, step.Value); subject != "" {
		words += " " + l.Quote(subject)
	}
	return strings.TrimSpace(words)
}
