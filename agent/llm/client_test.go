package llm

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPartiesTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var q queue
		release, err := q.enter(t.Context(), "a", 1)
		require.NoError(t, err)
		gone, leave := context.WithCancel(t.Context())
		var order string
		for _, party := range []string{"a", "a", "x", "b", "b", "c"} {
			ctx := t.Context()
			if party == "x" {
				ctx = gone
			}
			go func() {
				if done, err := q.enter(ctx, party, 1); err == nil {
					order += party
					done()
				}
			}()
			synctest.Wait()
		}
		leave()
		synctest.Wait()
		running, queued := q.load()
		assert.Equal(t, []int{1, 5}, []int{running, queued})
		release()
		synctest.Wait()
		assert.Equal(t, "bcaba", order)
	})
}

// slowly sends each piece after a pause, with no network, so that it can run on fake time.
type slowly struct {
	pause  time.Duration
	pieces []string
}

func (s slowly) RoundTrip(request *http.Request) (*http.Response, error) {
	reader, writer := io.Pipe()
	go func() {
		for _, piece := range s.pieces {
			select {
			case <-time.After(s.pause):
				_, _ = io.WriteString(writer, piece)
			case <-request.Context().Done():
			}
		}
		writer.CloseWithError(request.Context().Err())
	}()
	return &http.Response{StatusCode: http.StatusOK, Body: reader}, nil
}

func TestTimeoutIsForSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, backend := NewClient(), Backend{URL: "http://127.0.0.1/v1", Timeout: time.Minute}
		pieces := []string{": ping\n", ": ping\n", streamed("stop", saying("Hi")).Body}
		client.http.Transport = slowly{50 * time.Second, pieces}
		_, err := client.Chat(t.Context(), backend, Request{})
		require.NoError(t, err)

		client.http.Transport = slowly{50 * time.Second, []string{strings.TrimSuffix(pieces[2], "data: [DONE]\n\n"), ": ping\n"}}
		start := time.Now()
		_, err = client.Chat(t.Context(), backend, Request{})
		require.NoError(t, err)
		assert.Equal(t, 50*time.Second+usageWait, time.Since(start), "a finished reply does not wait for the stream to close")

		client.http.Transport = slowly{70 * time.Second, pieces}
		_, err = client.Chat(t.Context(), backend, Request{})
		assert.Equal(t, CodeTimeout, failureOf(t, err).Code)

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err = client.Chat(ctx, backend, Request{})
		assert.Equal(t, context.DeadlineExceeded, err)
	})
}

func TestHealth(t *testing.T) {
	server := httptest.NewServer(streamed("stop", saying("Hi")))
	client, backend := NewClient(), Backend{ID: "b", URL: server.URL}
	assert.Equal(t, "unknown", client.Health(backend).State)
	_, err := client.Chat(t.Context(), backend, Request{})
	require.NoError(t, err)
	assert.Equal(t, "up", client.Health(backend).State)

	saved := Backend{ID: "saved after its test", URL: server.URL}
	assert.Equal(t, "up", client.Health(saved).State)

	server.Close()
	_, err = client.Chat(t.Context(), backend, Request{})
	assert.True(t, failureOf(t, err).MayPass)
	assert.Equal(t, CodeUnreachable, client.Health(backend).Code)
	client.Forget("b")
	assert.Equal(t, Health{State: "unknown"}, client.Health(backend))
}

func TestAPageThatIsNotFoundWhereAModelRepliedIsAnOutage(t *testing.T) {
	replies := map[string]served{
		"page":  {Status: http.StatusNotFound, Body: "<html>The page you requested was not found.</html>"},
		"JSON":  {Status: http.StatusNotFound, Body: `{"error":{"message":"No provider is allowed"}}`},
		"reply": streamed("stop", saying("Hi")),
	}
	client, backend := serve(t, &recorder{answer: func(body string) served {
		_, kind, _ := strings.Cut(body, "Send a ")
		kind, _, _ = strings.Cut(kind, `"`)
		return replies[kind]
	}})
	ask := func(kind string) error {
		_, err := client.Chat(t.Context(), backend, Request{Messages: []Message{{Role: User, Content: "Send a " + kind}}})
		return err
	}
	assert.False(t, failureOf(t, ask("page")).MayPass, "an address that never worked is a wrong one")
	require.NoError(t, ask("reply"))
	for range 2 {
		gone := failureOf(t, ask("page"))
		assert.Equal(t, CodeUnreachable, gone.Code)
		assert.True(t, gone.MayPass)
	}
	assert.False(t, failureOf(t, ask("JSON")).MayPass, "an API that refuses is still there")
}

func TestRedirects(t *testing.T) {
	elsewhere, moved := always(served{}), always(streamed("stop", saying("Hi")))
	_, other := serve(t, elsewhere)
	routes := http.NewServeMux()
	routes.Handle("/v1/", http.RedirectHandler("/moved", http.StatusMovedPermanently))
	routes.Handle("POST /moved", moved)
	routes.Handle("/away/", http.RedirectHandler(other.URL, http.StatusTemporaryRedirect))
	client, backend := serve(t, routes)
	backend.APIKey = "secret"
	_, err := client.Chat(t.Context(), backend, withTools())
	require.NoError(t, err)
	assert.Contains(t, moved.last(), `"Go"`)

	backend.URL = strings.Replace(backend.URL, "/v1", "/away", 1)
	_, err = client.Chat(t.Context(), backend, withTools())
	assert.Contains(t, failureOf(t, err).Cause, other.URL)
	_, err = client.Models(t.Context(), backend)
	require.Error(t, err)
	assert.Empty(t, elsewhere.bodies)
}

func TestErrorsNeverHoldTheKey(t *testing.T) {
	const key = "sk-Very/Secret"
	for _, reply := range []served{
		{Status: 401, Body: `{"error":{"message":"Incorrect key sk-Very\/Secret"}}`},
		{Status: 400, Body: `{"got":"sk-Very\/Secret"}`},
		{Status: 500, Body: strings.Repeat("x", maxQuoteRunes-9) + key},
	} {
		client, backend := serve(t, reply)
		backend.APIKey = key
		_, err := client.Chat(t.Context(), backend, Request{})
		assert.NotContains(t, err.Error(), "Very")
		assert.Contains(t, err.Error(), "[key]")
	}
}
