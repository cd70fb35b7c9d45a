// Package client calls a running hub's REST interface.
package client

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"errand/config"
	"errand/hub/api"
	"errand/hub/store"
	"errand/internal/wake"
)

const (
	maxEventBytes  = 16 << 20
	reconnectFor   = 2 * time.Minute
	reconnectPause = 500 * time.Millisecond
)

// Client calls one hub.
type Client struct {
	contact config.Contact
	http    *http.Client
}

// URL is the hub's address.
func (c *Client) URL() string { return c.contact.URL }

// New returns a client. It uses no proxy and follows no redirect, so the token goes to the hub alone.
func New(contact config.Contact) *Client {
	contact.URL = strings.TrimRight(strings.TrimSpace(contact.URL), "/")
	if !strings.Contains(contact.URL, "://") {
		contact.URL = "http://" + contact.URL
	}
	return &Client{contact, &http.Client{
		Transport:     &http.Transport{IdleConnTimeout: time.Minute},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Close closes idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Error is a hub's refusal.
type Error struct {
	Status  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// Do calls a path under /api/v1. A body of bytes is sent as it is, and any other as JSON. The reply is copied into a
// *[]byte, or decoded into anything else. Either may be nil.
func (c *Client) Do(ctx context.Context, method, path string, body, reply any) error {
	return c.exchange(ctx, method, api.Prefix+path, body, reply)
}

func (c *Client) exchange(ctx context.Context, method, path string, body, reply any) error {
	response, err := c.open(ctx, method, path, body)
	if err != nil {
		return err
	}
	defer response.Close()
	data, err := io.ReadAll(response)
	if raw, ok := reply.(*[]byte); ok {
		*raw = data
	} else if err == nil && reply != nil {
		err = json.Unmarshal(data, reply)
	}
	if err != nil {
		return fmt.Errorf("read the hub's reply to %s %s: %w", method, path, err)
	}
	return nil
}

func (c *Client) open(ctx context.Context, method, path string, body any) (_ io.ReadCloser, err error) {
	data, raw := body.([]byte)
	if !raw && body != nil {
		if data, err = json.Marshal(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.contact.URL+path, bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%q is not a hub's address: %w", c.contact.URL, err)
	}
	request.Header.Set("Authorization", "Bearer "+c.contact.Token)
	request.Header.Set("Content-Type", "application/json")
	if raw {
		request.Header.Set("Content-Type", "application/octet-stream")
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, fmt.Errorf("reach the hub (is `errand serve` running?): %w", err)
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response.Body, nil
	}
	defer response.Body.Close()
	var problem api.ErrorModel
	_ = json.NewDecoder(response.Body).Decode(&problem) // the status says enough if this is no hub
	message := cmp.Or(problem.Detail, response.Status)
	if response.StatusCode == http.StatusUnauthorized {
		message = "the hub refused the token; check ERRAND_TOKEN"
	}
	for _, detail := range problem.Errors {
		// A failure has said it for a person, unless the request itself was malformed.
		if (problem.Failure == nil || api.Unreadable.Is(problem.Failure)) && !strings.Contains(problem.Detail, detail.Message) {
			message += "; " + detail.Location + ": " + detail.Message
		}
	}
	return nil, &Error{response.StatusCode, message}
}

// List gets a list's items.
func List[T any](ctx context.Context, c *Client, path string) ([]T, error) {
	var list api.List[T]
	err := c.Do(ctx, http.MethodGet, path, nil, &list)
	return list.Items, err
}

// FollowTask gives each event of a task to handle, from its start, until handle returns false. It rides out a restart
// of the hub. refresh finds the hub again, since a restart changes the data folder's token.
func (c *Client) FollowTask(ctx context.Context, taskID string, refresh func() (config.Contact, error), handle func(store.Event) bool) error {
	var after int64
	for lastHeard := time.Now(); ; {
		stream, err := c.open(ctx, http.MethodGet, fmt.Sprintf("%s/events?task_id=%s&after=%d", api.Prefix, url.QueryEscape(taskID), after), nil)
		if err == nil {
			finished := readEvents(stream, func(event store.Event) bool {
				after = max(after, event.Seq)
				return handle(event)
			})
			if finished {
				return nil
			}
			lastHeard = time.Now()
		}
		if time.Since(lastHeard) > reconnectFor {
			return err
		}
		if err := wake.Sleep(ctx, reconnectPause, nil); err != nil {
			return err
		}
		if contact, err := refresh(); err == nil {
			c.contact.Token = contact.Token
		}
	}
}

func readEvents(stream io.ReadCloser, handle func(store.Event) bool) (finished bool) {
	defer stream.Close()
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, maxEventBytes)
	for lines.Scan() {
		var event store.Event
		if data, ok := bytes.CutPrefix(lines.Bytes(), []byte("data: ")); ok && json.Unmarshal(data, &event) == nil && !handle(event) {
			return true
		}
	}
	return false
}
