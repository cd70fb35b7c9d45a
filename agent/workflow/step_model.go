package workflow

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/internal/failure"
	"errand/internal/words"
)

// The error codes of a step whose value a model fills.
const (
	CodeNoModel     = "no_model"
	CodeModelAnswer = "model_answer"
)

var (
	noReader    = sentence(CodeNoModel, "no_reader", "This step needs a model: {problem}.")
	nothingRead = sentence(CodeBadValue, "nothing_read", "The text for the model is empty.")
	noOption    = sentence(CodeModelAnswer, "no_option", `The model chose none of the options. It answered: "{words}"`)
	noField     = sentence(CodeModelAnswer, "no_field", "The model found no {name} in the text.")
	madeUpField = sentence(CodeModelAnswer, "made_up_field", `The model gave "{words}" as {name}, which the text does not hold.`)
)

// Reader has a model read a text. Its answers are as the model gave them, and its error wraps ErrNoModel without one.
type Reader interface {
	Classify(ctx context.Context, text, name string, options []string) (Reading, error)
	// PickFields answers for each field, in their order.
	PickFields(ctx context.Context, text string, fields []Field) (Reading, error)
}

// Reading is what a model made of a text.
type Reading struct {
	Answers []string
	Cut     bool // the text was too long for the model, which saw a part
}

func (p *Player) beginClassify(ctx context.Context, step Step) error {
	_, answers, err := p.read(step, func(text string) (Reading, error) { return p.Host.Classify(ctx, text, step.Name, step.Options) })
	if err != nil {
		return err
	}
	at := slices.IndexFunc(step.Options, func(option string) bool { return sameOption(option, answers[0]) })
	if at < 0 {
		return stop(noOption, "words", words.Shorten(answers[0], shownRunes))
	}
	return p.fillByModel(ctx, step, step.Options[at])
}

func sameOption(a, b string) bool {
	bare := func(text string) string { return strings.Trim(words.Fold(text), " \n\t\"'`*.") }
	return bare(a) == bare(b)
}

func (p *Player) beginPickFields(ctx context.Context, step Step) error {
	text, answers, err := p.read(step, func(text string) (Reading, error) { return p.Host.PickFields(ctx, text, step.With) })
	if err != nil {
		return err
	}
	picked := map[string]any{}
	for i, field := range step.With {
		if strings.TrimSpace(answers[i]) == "" {
			return stop(noField, "name", field.Name)
		}
		held, found := quotedFrom(text, answers[i])
		if !found {
			return stop(madeUpField, "name", field.Name, "words", words.Shorten(answers[i], shownRunes))
		}
		picked[field.Name] = held
	}
	return p.fillByModel(ctx, step, picked)
}

func (p *Player) read(step Step, ask func(text string) (Reading, error)) (text string, answers []string, err error) {
	if text, err = p.text(step.Value); err != nil {
		return "", nil, err
	}
	if strings.TrimSpace(text) == "" {
		return "", nil, stop(nothingRead)
	}
	reading, err := ask(text)
	if errors.Is(err, ErrNoModel) {
		return "", nil, stop(noReader, "problem", err)
	}
	if reading.Cut {
		p.note(readInPart, "name", step.Name)
	}
	return text, reading.Answers, err
}

func (p *Player) fillByModel(ctx context.Context, step Step, value any) error {
	if err := p.setName(step.Name, value); err != nil {
		return err
	}
	said := worded(failure.Text(inLine([]string{step.Name}, []any{value}), nil))
	if _, err := p.log(ctx, "filled", "fill_by_model", said); err != nil {
		return err
	}
	p.note(modelFilled, "name", step.Name)
	p.Done++
	return p.passOver(ctx, step)
}

// quotedFrom returns an answer as the text itself spells it, whatever its case and spacing. A piece of a word or of a
// number does not count: "250.00" is not in "1,250.00", nor "12" in "-12".
func quotedFrom(text, answer string) (string, bool) {
	parts := mapped(strings.Fields(answer), regexp.QuoteMeta)
	pattern, err := regexp.Compile(`(?i)` + strings.Join(parts, `[\s\p{Z}]+`))
	if err != nil {
		return "", false
	}
	for _, at := range pattern.FindAllStringIndex(text, -1) {
		if !splitsAt(text, at[0]) && !splitsAt(text, at[1]) && !dropsSign(text[:at[0]], text[at[0]:]) {
			return text[at[0]:at[1]], true
		}
	}
	return "", false
}

var (
	numberBefore = regexp.MustCompile(`\d[.,'’\x{a0}\x{202f}]$`)
	numberAfter  = regexp.MustCompile(`^[.,'’\x{a0}\x{202f}]\d`)
	signBefore   = regexp.MustCompile(`(^|[\s\p{Sc}])[-−]\p{Sc}?$`)
)

func splitsAt(text string, at int) bool {
	last, _ := utf8.DecodeLastRuneInString(text[:at])
	next, _ := utf8.DecodeRuneInString(text[at:])
	spaced := func(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek) }
	if unicode.IsDigit(last) {
		return unicode.IsDigit(next) || numberAfter.MatchString(text[at:])
	}
	return spaced(last) && spaced(next) || unicode.IsDigit(next) && numberBefore.MatchString(tail(text[:at]))
}

func dropsSign(before, from string) bool {
	first, _ := utf8.DecodeRuneInString(from)
	return unicode.In(first, unicode.Digit, unicode.Sc) && signBefore.MatchString(tail(before))
}

func tail(text string) string { return text[max(0, len(text)-12):] }
