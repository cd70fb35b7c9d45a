package store

import (
	"context"
	"errors"
)

// SealedValues counts the encrypted values, and those among them that the data folder's key does not open.
func (s *Store) SealedValues(ctx context.Context) (total, unreadable int, err error) {
	try := func(binding string, sealed []byte) {
		if len(sealed) == 0 {
			return
		}
		total++
		if s.key.open(binding, sealed) == "" {
			unreadable++
		}
	}
	backends, backendsErr := all[backendRow](s.read(ctx))
	for _, row := range backends {
		try(row.ID, row.SealedKey)
	}
	secrets, secretsErr := all[secretRow](s.read(ctx))
	for _, row := range secrets {
		try(row.binding(), row.Sealed)
	}
	webhooks, webhooksErr := all[webhookRow](s.read(ctx))
	for _, row := range webhooks {
		try(row.ID+".url", row.SealedURL)
		try(row.ID+".token", row.SealedToken)
	}
	return total, unreadable, errors.Join(backendsErr, secretsErr, webhooksErr)
}
