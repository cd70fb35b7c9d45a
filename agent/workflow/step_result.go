package workflow

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"errand/agent/workflow/formula"
	"errand/agent/workflow/logbook"
	"errand/internal/words"
)

func (p *Player) beginAppend(ctx context.Context, step Step) error {
	name, err := p.text(step.Value)
	if err != nil {
		return err
	}
	if err := logbook.CheckName(name); err != nil {
		return stop(notAppended, "problem", err)
	}
	columns, values, err := p.valuesOf(step.With)
	if err != nil {
		return err
	}
	entry := logbook.Entry{OwnerID: p.Session.OwnerID, File: strings.TrimSpace(name), Columns: columns}
	for _, value := range values {
		entry.Cells = append(entry.Cells, logbook.CellOf(value))
	}
	err = p.deliver(ctx, "append_row", entry.File+": "+inLine(columns, values), func(id string) error {
		entry.ID = id
		return p.Host.Append(ctx, entry)
	})
	if errors.Is(err, logbook.ErrFull) {
		return stop(notAppended, "problem", err)
	}
	if err == nil {
		p.Results.Appended = withEntry(p.Results.Appended, entry.File, p.Results.Appended[entry.File]+1)
	}
	return err
}

func (p *Player) beginWebhook(ctx context.Context, step Step) (err error) {
	post := Post{Webhook: strings.TrimSpace(step.Value)}
	if post.Names, post.Values, err = p.valuesOf(step.With); err != nil {
		return err
	}
	err = p.deliver(ctx, "post_webhook", post.Webhook+": "+inLine(post.Names, post.Values), func(id string) error {
		post.ID = p.lastingID(id, post)
		return p.Host.Post(ctx, post)
	})
	if refused, is := errors.AsType[NotPosted](err); is {
		return stop(notPosted, "problem", refused.Reason)
	}
	if err == nil {
		p.Results.Posted = withEntry(p.Results.Posted, post.Webhook, p.Results.Posted[post.Webhook]+1)
	}
	return err
}

// lastingID is the same in every run for an item with a key, since a later run tries again where one got no answer.
func (p *Player) lastingID(id string, post Post) string {
	made := []string{id}
	for _, frame := range p.Stack {
		switch {
		case frame.Loop.Key != "":
			made = []string{post.Webhook, p.place().number, stepDigest(p.top().step()), frame.Loop.Key}
		case frame.inItem():
			made = append(made, fmt.Sprint(frame.Round))
		}
	}
	return encode(made)
}

func (p *Player) beginNotify(ctx context.Context, step Step) error {
	text, err := p.text(step.Value)
	if err != nil {
		return err
	}
	if err := p.deliver(ctx, "notify", text, func(id string) error { return p.Host.Notify(ctx, id, text) }); err != nil {
		return err
	}
	p.Results.Notified++
	if p.Results.Notified <= notedNotices {
		p.note(notified, "words", words.Shorten(text, maxMessageRunes))
	}
	return nil
}

func (p *Player) valuesOf(fields []Field) (names []string, values []any, err error) {
	for _, field := range fields {
		value, err := p.value(field.Value)
		if err != nil {
			return nil, nil, err
		}
		names = append(names, field.Name)
		values = append(values, value)
	}
	return names, values, nil
}

// inLine shows fields in the run's log.
func inLine(names []string, values []any) string {
	var pairs []string
	for i, name := range names {
		pairs = append(pairs, name+": "+words.Shorten(formula.Print(values[i]), shownRunes))
	}
	return strings.Join(pairs, "; ")
}
