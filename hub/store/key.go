package store

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/google/renameio/v2/maybe"
)

// key encrypts the values that a copy of the database alone must not give away. Its file holds 32 bytes as hex.
type key struct {
	cipher.AEAD
}

func loadKey(path string) (*key, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		fresh := make([]byte, 32)
		rand.Read(fresh)
		text = []byte(hex.EncodeToString(fresh) + "\n")
		err = maybe.WriteFile(path, text, 0o600)
	}
	if err != nil {
		return nil, fmt.Errorf("load the encryption key: %w", err)
	}
	secret, err := hex.DecodeString(strings.TrimSpace(string(text)))
	if err != nil || len(secret) != 32 {
		return nil, fmt.Errorf("the encryption key %s is damaged; restore it, or delete it and enter your model keys again", path)
	}
	block, err := aes.NewCipher(secret)
	if err != nil {
		return nil, err
	}
	sealer, err := cipher.NewGCMWithRandomNonce(block)
	return &key{sealer}, err
}

// seal binds a value to its row, so that it cannot be moved to another.
func (k *key) seal(rowID, value string) []byte {
	if value == "" {
		return nil
	}
	return k.Seal(nil, nil, []byte(value), []byte(rowID))
}

// open returns "" for a value that another key sealed.
func (k *key) open(rowID string, sealed []byte) string {
	value, _ := k.Open(nil, nil, sealed, []byte(rowID))
	return string(value)
}
