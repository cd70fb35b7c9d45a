package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"errand/agent/tasks"
	"errand/hub/auth"
	"errand/hub/store"
)

const (
	keepAliveEvery = 20 * time.Second
	sendSpacing    = 30 * time.Millisecond // a fast model's tokens travel together
	maxUnsent      = 32 << 10
)

type followEvents struct {
	After  int64  `query:"after" minimum:"-1" default:"-1" doc:"The seq of the last event seen. Without it, the stream starts now."`
	TaskID string `query:"task_id" doc:"Follow one task."`
}

func (s *Server) mountEvents() {
	operation := op(http.MethodGet, "/events", "followEvents", "Follow changes as server-sent events, or as the same text over a WebSocket. The first holds only the seq at which the stream starts")
	event := s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[store.Event](), true, "")
	operation.Responses = map[string]*huma.Response{
		"200": {Description: "One Event in each data line", Content: map[string]*huma.MediaType{"text/event-stream": {Schema: event}}},
	}
	route(s, browsers, operation, func(ctx context.Context, caller auth.Caller, in *followEvents) (_ *huma.StreamResponse, err error) {
		if in.After < 0 {
			if in.After, err = s.Store.LastSeq(ctx, caller.OwnerID); err != nil {
				return nil, err
			}
		}
		done, err := s.shares.stream(caller.OwnerID)
		return &huma.StreamResponse{Body: func(out huma.Context) {
			defer done()
			ctx, sink, closeSink, err := openSink(ctx, out)
			if err != nil {
				return // it has answered
			}
			defer closeSink()
			follower := follower{Server: s, ownerID: caller.OwnerID, followEvents: *in, out: sink, partials: map[string]tasks.PartialReply{}}
			_ = follower.follow(ctx) // the reader reconnects with its seq, whatever ended the stream
		}}, err
	})
}

// follower reads the stored events at its own pace, so a slow one holds nobody up and misses nothing.
type follower struct {
	*Server
	followEvents
	ownerID  string
	out      sink
	unsent   bytes.Buffer
	partials map[string]tasks.PartialReply // as last sent, by task
}

func (f *follower) follow(ctx context.Context) error {
	woken, done := f.Store.Feed.Watch(f.ownerID)
	defer done()
	keepAlive := time.NewTicker(keepAliveEvery)
	defer keepAlive.Stop()
	if err := f.send(store.Event{Seq: f.After}); err != nil {
		return err
	}
	for {
		if err := f.catchUp(ctx); err != nil {
			return err
		}
		time.Sleep(sendSpacing)
		select {
		case <-ctx.Done():
			return nil
		case <-woken:
		case <-keepAlive.C:
			f.unsent.WriteString(":\n\n")
		}
		if _, err := visitOf(ctx).identify(); err != nil {
			return err
		}
	}
}

func (f *follower) catchUp(ctx context.Context) error {
	for {
		events, err := f.Store.Events(ctx, f.ownerID, f.TaskID, f.After)
		if err != nil {
			return err
		}
		for _, event := range events {
			if err := f.send(event); err != nil {
				return err
			}
			f.After = event.Seq
		}
		if len(events) < store.EventsAtOnce {
			return errors.Join(f.sendPartialReplies(), f.flush())
		}
	}
}

func (f *follower) sendPartialReplies() error {
	before := f.partials
	f.partials = map[string]tasks.PartialReply{}
	for _, partial := range f.Runner.PartialReplies(f.ownerID) {
		if f.TaskID != "" && partial.TaskID != f.TaskID {
			continue
		}
		f.partials[partial.TaskID] = partial
		if partial != before[partial.TaskID] {
			if err := f.send(store.Event{Partial: &partial}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *follower) send(event store.Event) error {
	data, err := json.Marshal(event)
	if err != nil {
		return err
	}
	f.unsent.WriteString("data: ")
	f.unsent.Write(data)
	f.unsent.WriteString("\n\n")
	if f.unsent.Len() < maxUnsent {
		return nil
	}
	return f.flush()
}

func (f *follower) flush() error {
	if f.unsent.Len() == 0 {
		return nil
	}
	defer f.unsent.Reset()
	return f.out(f.unsent.Bytes())
}
