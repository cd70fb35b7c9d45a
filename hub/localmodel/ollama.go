package localmodel

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"errand/agent/tasks"
	"errand/internal/failure"
	"errand/internal/words"
)

const (
	ollamaName = "Ollama"

	lookTimeout = 2 * time.Second
	// pullSilence allows for checking a large file on a slow disk.
	pullSilence  = 15 * time.Minute
	maxLookBytes = 1 << 20
	maxSaidRunes = 400
)

var (
	pullRefused = failure.Define("download", "download_refused",
		"Ollama could not get the model; check the network and the free disk space, and try again. It said: “{said}”")
	pullBroke = failure.Define("download", "download_broke_off",
		"The download broke off. Check that Ollama is running, and try again; it goes on where it stopped.")
)

// client keeps no connection open, and follows no redirect.
var client = &http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

func ollamaRoute(address, route string) string {
	return strings.TrimSuffix(address, "/v1") + "/api/" + route
}

// findOllama returns the first of the addresses at which Ollama answers, or "".
func findOllama(ctx context.Context, addresses []string) string {
	found := make([]string, len(addresses))
	var looks sync.WaitGroup
	for i, address := range addresses {
		looks.Go(func() {
			var running struct{ Models []json.RawMessage }
			if look(ctx, ollamaRoute(address, "ps"), &running) && running.Models != nil {
				found[i] = address
			}
		})
	}
	looks.Wait()
	return cmp.Or(found...)
}

// look reports whether a GET is answered with JSON, which it decodes.
func look(ctx context.Context, address string, into any) bool {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return false
	}
	response, err := client.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK && json.NewDecoder(io.LimitReader(response.Body, maxLookBytes)).Decode(into) == nil
}

func (s *Supplier) pulling(address, model string) getter {
	return func(ctx context.Context, report progress) (tasks.Backend, error) {
		backend := tasks.NewBackend()
		backend.Name, backend.URL, backend.Model = ollamaName, address, model
		if err := pull(ctx, address, model, report); err != nil {
			return backend, err
		}
		if known, found, err := s.stored(ctx, backend.SameModel); found || err != nil {
			return known, err
		}
		err := s.config.Store.AddBackend(ctx, &backend)
		return backend, err
	}
}

// pullEvent is a line of Ollama's answer to a pull. Each layer has its own digest and counts.
type pullEvent struct {
	Status, Digest, Error string
	Completed, Total      int64
}

func pull(ctx context.Context, address, model string, report progress) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watchdog := time.AfterFunc(pullSilence, cancel)
	defer watchdog.Stop()

	body, encodeErr := json.Marshal(map[string]string{"model": model})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, ollamaRoute(address, "pull"), bytes.NewReader(body))
	if err := errors.Join(encodeErr, err); err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return pullBroke.New()
	}
	defer response.Body.Close()

	layers := map[string]pullEvent{}
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		watchdog.Reset(pullSilence)
		var event pullEvent
		_ = json.Unmarshal(lines.Bytes(), &event) // a line that cannot be read tells nothing
		switch {
		case event.Error != "":
			return pullRefused.New("said", words.Shorten(event.Error, maxSaidRunes))
		case event.Status == "success":
			return nil
		case event.Digest != "":
			layers[event.Digest] = event
			report(sum(layers))
		}
	}
	return pullBroke.New()
}

func sum(layers map[string]pullEvent) (completed, total int64) {
	for _, layer := range layers {
		completed += layer.Completed
		total += layer.Total
	}
	return completed, total
}
