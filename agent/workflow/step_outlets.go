package workflow

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"errand/agent/workflow/logbook"
	"errand/internal/failure"
)

// CodeNotDelivered is the error code of a run whose result did not get to its file or its webhook.
const CodeNotDelivered = "not_delivered"

const notedNotices = 10

var (
	notAppended = sentence(CodeNotDelivered, "not_appended", "The row was not appended: {problem}")
	notPosted   = sentence(CodeNotDelivered, "not_posted", "The webhook did not take it: {problem}")
)

// Outlets take a run's results. After a crash each may be given the same id again.
type Outlets interface {
	// Append takes an id once.
	Append(ctx context.Context, entry logbook.Entry) error
	// Post returns a NotPosted if the webhook has not said that it took the fields.
	Post(ctx context.Context, post Post) error
	Notify(ctx context.Context, id, text string) error
}

// Post is what a step sends to a webhook.
type Post struct {
	ID      string // within its workflow
	Webhook string // its name or its id
	Names   []string
	Values  []any
}

// NotPosted says why a webhook did not take a Post.
type NotPosted struct{ Reason error }

func (n NotPosted) Error() string { return n.Reason.Error() }

// Results is what a run has sent to its outlets.
type Results struct {
	Count    int            `json:"count,omitempty"`
	Appended map[string]int `json:"appended,omitempty"` // by file
	Posted   map[string]int `json:"posted,omitempty"`   // by webhook
	Notified int            `json:"notified,omitempty"`

	// ID is that of the result which is on its way, and At is the step and the item that it belongs to.
	ID string `json:"id,omitempty"`
	At string `json:"at,omitempty"`
}

// deliver makes a result's id durable, with a checkpoint at its step, before it is sent. So whatever goes back or
// starts again comes to this step with the same values and the same id, and never to one before it.
func (p *Player) deliver(ctx context.Context, tool, said string, send func(id string) error) error {
	if at := p.position(); p.Results.At != at {
		p.Results.At = at
		p.Results.ID = fmt.Sprint(p.id(), ".", p.Results.Count)
		p.checkpointInPlace()
	}
	if err := p.Host.Save(ctx); err != nil {
		return err
	}
	if err := send(p.Results.ID); err != nil {
		return err
	}
	p.Results.At = ""
	p.Results.ID = ""
	p.Results.Count++
	p.Done++
	p.top().Index++
	p.checkpointInPlace()
	_, err := p.log(context.WithoutCancel(ctx), "result", tool, worded(failure.Text(said, nil)))
	return err
}

// checkpointInPlace is for a step that leaves the page as it is.
func (p *Player) checkpointInPlace() {
	address := p.heading()
	p.setCheckpoint(p.Typed > 0)
	p.Checkpoint.Address = address
}

// noteResults says in the run's answer where its results have gone.
func (p *Player) noteResults() {
	for _, file := range slices.Sorted(maps.Keys(p.Results.Appended)) {
		p.note(rowsAppended, "file", file, "count", p.Results.Appended[file])
	}
	for _, hook := range slices.Sorted(maps.Keys(p.Results.Posted)) {
		p.note(postsTaken, "name", hook, "count", p.Results.Posted[hook])
	}
	if p.Results.Notified > notedNotices {
		p.note(notifiedInAll, "count", p.Results.Notified)
	}
}
