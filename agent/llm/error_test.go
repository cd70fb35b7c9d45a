package llm

import (
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAServersOwnWordsAreAParameter(t *testing.T) {
	whole := classify(Backend{Model: "tiny"}, http.StatusNotFound, nil, []byte(`{"error":"model {x} not found"}`)).Failure()

	assert.Equal(t, `The server has no model "tiny". It said: “model {x} not found” `+
		"Choose one from its list, or install it (Ollama: ollama pull).", whole.Message)
	assert.Equal(t, "model_not_found", whole.Code)
	assert.Equal(t, "cure_install", whole.Key)
	assert.Equal(t, map[string]string{"said": "model {x} not found"}, whole.Cause.Params)
	assert.Equal(t, map[string]string{"model": "tiny"}, whole.Cause.Cause.Params)
}

func TestWrongAddresses(t *testing.T) {
	for name, server := range map[string]http.Handler{
		"a website":    http.NotFoundHandler(),
		"a login page": http.RedirectHandler("http://127.0.0.1/login", http.StatusFound),
	} {
		client, backend := serve(t, server)
		_, err := client.Chat(t.Context(), backend, Request{})
		assert.True(t, failureOf(t, err).WrongAddress(), name)
	}
	assert.True(t, connectionFailure(Backend{}, http.ErrSchemeMismatch).WrongAddress())
	assert.False(t, connectionFailure(Backend{}, io.EOF).WrongAddress())
}

func TestAnUnaddressedFailureHasTheHostNowhere(t *testing.T) {
	backend := Backend{URL: "http://gpu.example:8080/v1"}
	for _, original := range []*Error{
		connectionFailure(backend, errors.New("lookup gpu.example: no such host")),
		classify(backend, http.StatusBadGateway, nil, []byte(`{"error":"gpu.example:8080 is down"}`)),
	} {
		renamed := original.Unaddressed(backend.URL, "Attic")
		sent, err := json.Marshal(renamed.Failure())
		require.NoError(t, err)

		assert.NotContains(t, string(sent)+renamed.Error(), "gpu.example")
		assert.Contains(t, renamed.Cause, "Attic")
		assert.Equal(t, original.Failure().Key, renamed.Failure().Key)
		assert.Contains(t, original.Failure().Message, "gpu.example", "the admin's copy keeps it")
	}
}

func TestAFailedConnectionIsToldInPlainWords(t *testing.T) {
	backend := Backend{URL: "http://gpu.example:8080/v1"}
	dialing := func(err error) error {
		return &net.OpError{Op: "dial", Net: "tcp", Addr: &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 8080}, Err: err}
	}
	for reason, err := range map[string]error{
		"connection refused":       dialing(os.NewSyscallError("connect", syscall.ECONNREFUSED)),
		"no answer in time":        dialing(os.ErrDeadlineExceeded),
		"no machine has that name": dialing(&net.DNSError{Name: "gpu.example", Err: "no such host"}),
		"server misbehaving":       dialing(&net.DNSError{Name: "gpu.example", Server: "192.0.2.53:53", Err: "server misbehaving"}),
		"the connection was cut":   io.EOF,
	} {
		told := connectionFailure(backend, err).Unaddressed(backend.URL, "Attic")
		assert.Equal(t, "The hub cannot reach Attic ("+reason+").", told.Cause)
	}
}
