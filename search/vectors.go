package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"errand/internal/failure"
)

const (
	minCrowd    = 100              // the average of fewer memories says little, and counts for less
	outagePause = 30 * time.Second // a backend that failed is left alone for so long
	shelfLife   = 10 * time.Minute // vectors leave the hub's memory after so long without a search
)

// Embedder turns texts into vectors.
type Embedder struct {
	Model   string // vectors of different models are never compared
	Backend string // changes whenever the backend is edited
	Embed   func(ctx context.Context, texts []string) ([][]float32, error)
}

// Embedders returns a person's Embedder, or nil if they have set none.
type Embedders func(ctx context.Context, ownerID string) (*Embedder, error)

// Vector is a memory's meaning, in a signed byte for each dimension. Data is empty if the model refused the text.
type Vector struct {
	MemoryID string
	Type     Type
	Sites    []string `gorm:"serializer:json"`
	Data     []byte
}

func quantised(vector []float32) []byte {
	largest := math.SmallestNonzeroFloat32
	for _, x := range vector {
		largest = max(largest, math.Abs(float64(x)))
	}
	data := make([]byte, len(vector))
	for i, x := range vector {
		data[i] = byte(int8(math.Round(float64(x) / largest * math.MaxInt8)))
	}
	return data
}

func dot(a, b []byte) float64 {
	sum := 0
	for i, x := range b[:len(a)] {
		sum += int(int8(x)) * int(int8(a[i]))
	}
	return float64(sum)
}

type shelved struct {
	data   []byte
	length float64
	labels []string
}

// shelf is what is known of one person's vectors.
type shelf struct {
	model   string
	vectors map[string]shelved // nil until a search needs them
	sum     []float64          // of the vectors, each at length 1
	usedAt  time.Time
	due     bool // there may be memories without a vector

	failedBackend string
	failure       *failure.Failure
	failedAt      time.Time
}

func (s *shelf) add(vectors []Vector) {
	for _, v := range vectors {
		if length := math.Sqrt(dot(v.Data, v.Data)); length > 0 {
			s.vectors[v.MemoryID] = shelved{v.Data, length, Memory{Type: v.Type, Sites: v.Sites}.labels()}
			s.count(s.vectors[v.MemoryID], 1)
		}
	}
}

func (s *shelf) count(v shelved, sign float64) {
	s.sum = append(s.sum, make([]float64, max(len(v.data)-len(s.sum), 0))...)
	for i, x := range v.data {
		s.sum[i] += sign * float64(int8(x)) / v.length
	}
}

// centred takes the average memory away from a query, so that what all of them have in common counts for nothing.
func (s *shelf) centred(query []float32) []byte {
	squares := 0.0
	for _, x := range query {
		squares += float64(x) * float64(x)
	}
	moved := make([]float32, len(query))
	for i, x := range query[:min(len(query), len(s.sum))] {
		moved[i] = float32(float64(x)/cmp.Or(math.Sqrt(squares), 1) - s.sum[i]/float64(max(len(s.vectors), minCrowd)))
	}
	return quantised(moved)
}

// meaning holds the shelves.
type meaning struct {
	wanted, everybody chan struct{} // wake the embedding, for those who are due or for all

	mu     sync.Mutex
	owners map[string]*shelf
}

func (m *meaning) with(ownerID string, use func(*shelf)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.owners[ownerID] == nil {
		m.owners[ownerID] = &shelf{}
	}
	use(m.owners[ownerID])
}

// changed drops the vectors of memories that were rewritten or removed, and asks for those that are missing.
func (m *meaning) changed(ownerID string, old []Memory) {
	m.with(ownerID, func(s *shelf) {
		for _, memory := range old {
			s.count(s.vectors[memory.ID], -1)
			delete(s.vectors, memory.ID)
		}
		s.due = true
	})
	signal(m.wanted)
}

func (m *meaning) failed(ownerID string, embedder *Embedder, err error) {
	m.with(ownerID, func(s *shelf) { s.failedBackend, s.failure, s.failedAt = embedder.Backend, failure.Of(err), time.Now() })
}

// fault is why the backend is being left alone, or nil.
func (m *meaning) fault(ownerID string, embedder *Embedder) (why *failure.Failure) {
	m.with(ownerID, func(s *shelf) {
		if s.failedBackend == embedder.Backend && time.Since(s.failedAt) < outagePause {
			why = s.failure
		}
	})
	return why
}

// shelve loads a person's vectors, unless they are at hand.
func (l *Library) shelve(ctx context.Context, ownerID, model string) error {
	loaded := false
	l.meaning.with(ownerID, func(s *shelf) { loaded, s.usedAt = s.vectors != nil && s.model == model, time.Now() })
	if loaded {
		return nil
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	vectors, err := l.Store.Vectors(ctx, ownerID, model)
	if err != nil {
		return err
	}
	l.meaning.with(ownerID, func(s *shelf) {
		s.model, s.sum, s.vectors = model, nil, make(map[string]shelved, len(vectors))
		s.add(vectors)
	})
	return nil
}

// similarities gives the nearness to every memory that passes the filter and has a vector.
func (m *meaning) similarities(ownerID string, vector []float32, filter Filter) (found []scored) {
	wanted := filter.labels()
	m.with(ownerID, func(s *shelf) {
		query := s.centred(vector)
		length := math.Sqrt(dot(query, query))
		for id, v := range s.vectors {
			filtered := slices.ContainsFunc(wanted, func(label string) bool { return !slices.Contains(v.labels, label) })
			if !filtered && len(v.data) == len(query) && length > 0 {
				found = append(found, scored{id, dot(query, v.data) / (length * v.length)})
			}
		}
	})
	return found
}
