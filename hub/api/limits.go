package api

import (
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/time/rate"
)

// The limits that docs/configuration.md states.
const (
	// MaxBodyBytes is the largest body that a route takes, unless it says otherwise.
	MaxBodyBytes   = 1 << 20
	maxUploadBytes = 25 << 20
	bodyTimeout    = 30 * time.Second
	burstSeconds   = 10
	maxStreams     = 1000
)

// limitBody gives an operation the usual limits, unless it has its own, and returns the largest body that it takes.
func limitBody(operation *huma.Operation) int64 {
	if operation.BodyReadTimeout == 0 {
		operation.BodyReadTimeout = bodyTimeout
	}
	if operation.MaxBodyBytes == 0 {
		operation.MaxBodyBytes = MaxBodyBytes
	}
	operation.MaxBodyBytes++ // Huma refuses a body that reaches its limit
	return operation.MaxBodyBytes - 1
}

// checkLength refuses a body by its announced length, without reading it.
func checkLength(ctx huma.Context, limit int64) error {
	if length, _ := strconv.ParseInt(ctx.Header("Content-Length"), 10, 64); length > limit {
		return refusal(http.StatusRequestEntityTooLarge, tooLarge.New("megabytes", float64(limit)/(1<<20)))
	}
	return nil
}

// shares keeps one person from using up the hub. It counts by person, since anyone can make more tokens.
type shares struct {
	mu       sync.Mutex
	requests map[string]*rate.Limiter
	streams  map[string]int
}

func (s *shares) request(ownerID string, perSecond int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.requests == nil {
		s.requests = map[string]*rate.Limiter{}
	}
	if s.requests[ownerID] == nil {
		s.requests[ownerID] = rate.NewLimiter(rate.Limit(perSecond), perSecond*burstSeconds)
	}
	if !s.requests[ownerID].Allow() {
		return refusal(http.StatusTooManyRequests, tooFast.New("limit", perSecond))
	}
	return nil
}

// stream counts an event stream as open until done is called.
func (s *shares) stream(ownerID string) (done func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.streams[ownerID] >= maxStreams {
		return nil, refusal(http.StatusTooManyRequests, tooManyStreams.New("limit", maxStreams))
	}
	if s.streams == nil {
		s.streams = map[string]int{}
	}
	s.streams[ownerID]++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.streams[ownerID]--
	}, nil
}
