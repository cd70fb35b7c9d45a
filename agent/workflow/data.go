package workflow

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
)

// withEntry sets a key of a map that may be nil.
func withEntry[K comparable, V any](entries map[K]V, key K, value V) map[K]V {
	if entries == nil {
		entries = map[K]V{}
	}
	entries[key] = value
	return entries
}

func mapped(texts []string, change func(string) string) (changed []string) {
	for _, text := range texts {
		changed = append(changed, change(text))
	}
	return changed
}

// union keeps the order in which they came, and shares nothing with what it is given.
func union[T comparable](some, more []T) []T {
	all := slices.Clone(some)
	for _, one := range more {
		if !slices.Contains(all, one) {
			all = append(all, one)
		}
	}
	return all
}

func encode(value any) string {
	encoded, _ := json.Marshal(value) // everything here is plain data
	return string(encoded)
}

func clone[T any](value T) (copied T) {
	_ = json.Unmarshal([]byte(encode(value)), &copied) // it was just written from this type
	return copied
}

func shortDigest(value any) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(encode(value)))) }
