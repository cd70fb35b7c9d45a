package workflow

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"errand/agent/goal"
	"errand/agent/workflow/formula"
	"errand/agent/workflow/moving"
	"errand/internal/words"
)

// DateOffer is a date in a workflow that could move with the calendar.
type DateOffer struct {
	Period goal.Period `json:"period"`
	Text   string      `json:"text" doc:"The date as the workflow has it."`
}

// offeredPeriods are in the order in which they explain a date best.
var offeredPeriods = []goal.Period{
	{Unit: goal.Day}, {Unit: goal.Day, Offset: -1}, {Unit: goal.Day, Offset: 1},
	{Unit: goal.Month, Offset: -1}, {Unit: goal.Month}, {Unit: goal.Month, Offset: 1},
	{Unit: goal.Week, Offset: -1}, {Unit: goal.Week}, {Unit: goal.Quarter, Offset: -1}, {Unit: goal.Year, Offset: -1},
}

var mayBeDate = regexp.MustCompile(`20\d\d|\d[/.]\d\d?[/.]\d\d\b`)

// DateOffers lists the fixed dates that were today, last month or the like when the definition was made.
func (d Definition) DateOffers(made time.Time) (offers []DateOffer) {
	if !mayBeDate.MatchString(encode(d)) { // which spares writing each period in every notation
		return nil
	}
	for _, period := range offeredPeriods {
		finder := moving.NewFinder([]goal.Period{period}, made, d.optionTexts(), "")
		d.withDatesOf(finder, "")
		explained := func(offer DateOffer) bool { return slices.Contains(finder.Found, offer.Text) }
		if len(finder.Found) > 0 && (len(slices.Compact(finder.Found)) > 1 || !slices.ContainsFunc(offers, explained)) {
			offers = append(offers, DateOffer{period, finder.Found[0]})
		}
	}
	return offers
}

// WithMovingDate takes up an offer. It reports false if the definition has no date of that period.
func (d Definition) WithMovingDate(period goal.Period, made time.Time) (Definition, bool) {
	finder := moving.NewFinder([]goal.Period{period}, made, d.optionTexts(), "")
	moved := d.withDatesOf(finder, "")
	return moved, len(finder.Found) > 0
}

func (d Definition) optionTexts() string {
	var options []string
	for _, param := range d.Params {
		options = append(options, param.Options...)
	}
	return strings.Join(options, "\n")
}

// dateFinder looks for the periods that a goal names. One that is under way may be written as ending today.
func dateFinder(task Finished, options string) *moving.Finder {
	periods := goal.PeriodsIn(task.Goal)
	if slices.ContainsFunc(periods, func(period goal.Period) bool { return period.Offset == 0 }) {
		periods = append(periods, goal.Period{Unit: goal.Day})
	}
	seen := []string{options}
	for _, action := range task.Actions {
		if len(periods) > 0 {
			seen = append(seen, action.Lines.Plain())
		}
	}
	return moving.NewFinder(periods, task.Began, strings.Join(seen, "\n"), goal.TagOf(task.Goal))
}

// withDatesOf returns the definition itself if the finder finds nothing in it. What the goal dictated stays as it is.
func (d Definition) withDatesOf(finder *moving.Finder, asked string) Definition {
	moved := d.InFormat2()
	mover := dateMover{Finder: finder, asked: asked, params: Values{}}
	for range 2 { // a year's own field moves only once its month has
		for _, param := range moved.Params {
			mover.moveParam(param)
		}
		moved.StartURL = finder.InAddress(finder.InAddress(mover.params.in(moved.StartURL)))
		walk(moved.Steps, mover.moveStep)
	}
	if len(finder.Found) == 0 {
		return d
	}
	return moved.WithoutOrphans(d)
}

type dateMover struct {
	*moving.Finder
	asked  string
	params Values // the texts that take the place of parameters
}

func (m dateMover) moveParam(param Parameter) {
	fixed := formula.Literal(param.Default)
	_, done := m.params[param.Name]
	if done || strings.Contains(m.asked, `"`+param.Default+`"`) || slices.Contains(goal.Parse(m.asked).Quotes, param.Default) {
		return
	}
	if text := m.InText(m.InField(param.Name, fixed)); text != fixed {
		m.params[param.Name] = text
	}
}

func (m dateMover) moveStep(step *Step) {
	moved := m.moveTarget(step.Target)
	*step = step.mapTexts(m.params.in)
	switch spec := step.Do.spec(); {
	case spec.address:
		step.Value = m.InAddress(step.Value)
	case spec.enters, step.Do == Wait, step.Do == Find:
		step.Value = m.InText(step.Value)
	}
	if step.Effect == nil {
		return
	}
	step.Effect.Shows = mapped(step.Effect.Shows, m.quietly(m.InText))
	step.Effect.Warns = mapped(step.Effect.Warns, m.quietly(m.InText))
	step.Effect.Address = m.inPattern(step.Effect.Address)
	if at := strings.LastIndex(step.Effect.Address, "/"); moved && at >= 0 && at < len(step.Effect.Address)-1 {
		step.Effect.Address = step.Effect.Address[:at] + "/*"
	}
	for i, sending := range step.Effect.Sends {
		step.Effect.Sends[i].Address = m.inPattern(sending.Address)
	}
}

// quietly keeps a date that a step only expects from counting as found.
func (m dateMover) quietly(change func(string) string) func(string) string {
	return func(text string) string {
		defer func(found int) { m.Found = m.Found[:found] }(len(m.Found))
		return change(text)
	}
}

// inPattern lets any text stand in a part of the path that holds a date.
func (m dateMover) inPattern(pattern string) string {
	parts := strings.Split(pattern, "/")
	for i, part := range parts[1:] {
		if m.quietly(m.InAddress)(part) != part {
			parts[i+1] = "*"
		}
	}
	return strings.Join(parts, "/")
}

// moveTarget drops what would lead to the recorded period's control: its address, and its row's other texts, unless
// the goal names them.
func (m dateMover) moveTarget(target *Target) bool {
	if target == nil {
		return false
	}
	moved := target.mapTexts(m.params.in).mapTexts(m.InText)
	for _, text := range target.Row {
		if month := m.MonthWithin(text); month != "" && slices.Contains(moved.Row, text) {
			moved.RowHas = append(moved.RowHas, month)
			moved.Row = slices.DeleteFunc(moved.Row, func(other string) bool { return other == text })
		}
	}
	if encode(moved) == encode(target) {
		return false
	}
	inRow := !slices.Equal(moved.Row, target.Row)
	moved.Row = slices.DeleteFunc(moved.Row, func(text string) bool {
		return !strings.Contains(text, "${") && !words.Holds(m.asked, text) && (m.asked != "" || hasDigit(text) || !inRow)
	})
	moved.Marks = nil
	moved.Identity = nil
	*target = *moved
	return true
}
