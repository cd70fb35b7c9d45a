package failure

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Phrases are the hub's own sentences within a text that also holds a page's, a model's or the user's words. A screen
// puts the translation of each in the place of its Message.
type Phrases []*Failure

// Add keeps a phrase once, and returns its English for the text.
func (p *Phrases) Add(phrase *Failure) string {
	if !slices.ContainsFunc(*p, func(kept *Failure) bool { return kept.Message == phrase.Message }) {
		*p = append(*p, phrase)
	}
	return phrase.Message
}

// In returns those that a text holds.
func (p Phrases) In(text string) (held Phrases) {
	for _, phrase := range p {
		if strings.Contains(text, phrase.Message) {
			held = append(held, phrase)
		}
	}
	return held
}

// Text is a text with those of the phrases that it holds, as a Failure without a key.
func Text(text string, phrases Phrases) *Failure {
	return &Failure{Message: text, Phrases: phrases.In(text)}
}

// Of is an error as a person reads it: itself if it is a failure, and else its text with the failures that it wraps.
// One that wraps none is a Quotation.
func Of(err error) *Failure {
	phrases := phrasesOrQuotation(err)
	if len(phrases) == 1 && phrases[0].Message == err.Error() {
		return phrases[0]
	}
	return Text(err.Error(), phrases)
}

func phrasesOrQuotation(err error) Phrases {
	phrases := phrasesOf(err)
	if _, worded := errors.AsType[*Failure](err); len(phrases) == 0 && !worded {
		return Phrases{Quotation(err.Error())}
	}
	return phrases
}

func phrasesOf(err error) (phrases Phrases) {
	switch err := err.(type) { //nolint:errorlint // this walks the tree
	case *Failure:
		if err.Key == "" {
			return err.Phrases
		}
		return Phrases{err}
	case interface{ Failure() *Failure }:
		return phrasesOf(err.Failure())
	case interface{ Unwrap() error }:
		return phrasesOf(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, wrapped := range err.Unwrap() {
			phrases = append(phrases, phrasesOf(wrapped)...)
		}
	}
	return phrases
}

// Quoted is the start of someone's words in quotation marks, for a blank. Another language puts its own marks.
func Quoted[Text ~string](text Text) string { return fmt.Sprintf("%.60q", text) }
