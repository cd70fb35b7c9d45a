package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"
)

const contactFile = "hub.json"

// Contact is how a client reaches a hub. A running hub leaves one in its data folder, which only its user can read.
type Contact struct {
	URL   string `json:"url"`
	Token string `json:"token"`
}

// Leave writes the contact into a data folder.
func (c Contact) Leave(dir string) error {
	data, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return maybe.WriteFile(filepath.Join(dir, contactFile), data, 0o600)
}

// Withdraw removes a data folder's contact.
func Withdraw(dir string) error {
	if err := os.Remove(filepath.Join(dir, contactFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Client holds the flags of a command that talks to a running hub.
type Client struct {
	Folder
	URL   string `name:"url" help:"The hub's address. Default: the hub that runs on the data folder." placeholder:"URL"`
	Token string `help:"A token for that hub." placeholder:"TOKEN"`
}

// Contact finds the hub. The data folder's token is never sent to another address than its own.
func (c Client) Contact() (Contact, error) {
	if c.URL != "" && c.Token != "" {
		return Contact{URL: c.URL, Token: c.Token}, nil
	}
	dir, err := c.Path()
	if err != nil {
		return Contact{}, err
	}
	var local Contact
	data, err := os.ReadFile(filepath.Join(dir, contactFile))
	if err == nil {
		err = json.Unmarshal(data, &local)
	}
	switch {
	case c.URL != "" && strings.TrimRight(c.URL, "/") != local.URL:
		return Contact{}, errors.New("--url needs --token (or ERRAND_TOKEN) with it")
	case errors.Is(err, fs.ErrNotExist):
		return Contact{}, fmt.Errorf("no hub is running on %s; start one with `errand serve`, or set ERRAND_URL and ERRAND_TOKEN", dir)
	case err != nil:
		return Contact{}, fmt.Errorf("find the hub: %w", err)
	case c.Token != "":
		local.Token = c.Token
	}
	return local, nil
}
