package llm

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// quietServer sends the first part of its reply at once, and the rest after a pause. It has no network.
type quietServer struct {
	t           *testing.T
	first, rest string
	pause       time.Duration
	onCheck     http.HandlerFunc // nil never answers
}

func (s quietServer) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method == http.MethodGet {
		assert.Empty(s.t, request.Header.Get("Authorization"))
		if s.onCheck == nil {
			<-request.Context().Done()
			return nil, request.Context().Err()
		}
		response := httptest.NewRecorder()
		s.onCheck(response, request)
		return response.Result(), nil
	}
	reader, writer := io.Pipe()
	go func() {
		_, _ = io.WriteString(writer, s.first)
		select {
		case <-time.After(s.pause):
			_, _ = io.WriteString(writer, s.rest)
		case <-request.Context().Done():
		}
		writer.CloseWithError(request.Context().Err())
	}()
	return &http.Response{StatusCode: http.StatusOK, Body: reader}, nil
}

// listener keeps the first silence that a request is told of.
type listener struct {
	began time.Time
	after time.Duration
	first *Silence
}

func (l *listener) request() Request {
	l.began = time.Now()
	return Request{OnSilence: func(silence *Silence) {
		if l.first == nil {
			l.first, l.after = silence, time.Since(l.began)
		}
	}}
}

func TestSilence(t *testing.T) {
	backend := Backend{ID: "b", URL: "http://127.0.0.1/v1", APIKey: "secret"}
	whole := streamed("stop", saying("Hi")).Body
	offline := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set(ngrokHeader, "ERR_NGROK_3200")
		w.WriteHeader(http.StatusNotFound)
	}
	for when, first := range map[string]string{"before the first byte": "", "in mid-stream": `data: {"choices":[{"delta":{"content":"Oh"}}]}` + "\n\n"} {
		scene := func(name string, onCheck http.HandlerFunc, test func(*testing.T, *Client)) {
			t.Run(when+"/"+name, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					client := NewClient()
					client.http.Transport = quietServer{t, first, whole, 8 * time.Minute, onCheck}
					test(t, client)
				})
			})
		}

		scene("a tunnel that says that it is offline ends the request", offline, func(t *testing.T, client *Client) {
			began := time.Now()
			_, err := client.Chat(t.Context(), backend, Request{})
			assert.Equal(t, CodeTunnelOffline, failureOf(t, err).Code)
			assert.Less(t, time.Since(began), 30*time.Second)
		})

		badGateway := served{Status: http.StatusBadGateway}.ServeHTTP
		scene("a proxy that cannot reach the server is told of, and the reply may still come", badGateway, func(t *testing.T, client *Client) {
			var told listener
			_, err := client.Chat(t.Context(), backend, told.request())
			require.NoError(t, err)
			assert.True(t, told.first.Away())
		})

		scene("a slow model on a server that answers is not called dead", http.NotFound, func(t *testing.T, client *Client) {
			var told listener
			_, err := client.Chat(t.Context(), backend, told.request())
			require.NoError(t, err)
			assert.True(t, told.first.ServerAnswers)
			assert.Less(t, told.after, time.Minute)
		})

		scene("a server that answers nothing is told of, also to the queue, and may still reply", nil, func(t *testing.T, client *Client) {
			var listeners [2]listener
			var asking sync.WaitGroup
			for i := range listeners {
				asking.Go(func() {
					_, err := client.Chat(t.Context(), backend, listeners[i].request())
					assert.NoError(t, err)
				})
			}
			time.Sleep(time.Minute)
			assert.Equal(t, "down", client.Health(backend).State)
			asking.Wait()
			for _, told := range listeners {
				assert.True(t, told.first.Away())
				assert.Less(t, told.after, 40*time.Second)
			}
			assert.Equal(t, "up", client.Health(backend).State)
		})
	}
}

func TestASilentServerIsInspectedOnceUntilItReplies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, backend := NewClient(), Backend{ID: "b", URL: "http://127.0.0.1/v1", Model: "m"}
		client.http.Transport = quietServer{t: t}
		began := time.Now()
		for range 6 {
			client.Inspect(t.Context(), backend)
		}
		assert.Equal(t, inspectTimeout, time.Since(began))

		client.http.Transport = inMemory{loadedOllama("8192").with(chatPath, streamed("stop", saying("Hi")).Body)}
		_, err := client.Chat(t.Context(), backend, Request{})
		require.NoError(t, err)
		assert.Equal(t, 8192, client.Inspect(t.Context(), backend).ContextTokens)
	})
}

func TestAMemberIsToldToAskAnAdmin(t *testing.T) {
	told := passing(CodeTunnelOffline, cloudflareOffline.New(), cureTunnel).ForMember()
	assert.Equal(t, cloudflareOffline.English+" Ask an admin of this hub to see to the backend.", told.Failure().Message)
	assert.Equal(t, "cure_ask_admin", told.Failure().Key)
	assert.Equal(t, "Wait a moment.", passing(CodeLoading, stillLoading.New(), cureWait).ForMember().Cure)
}
