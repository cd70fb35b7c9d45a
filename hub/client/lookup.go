package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"errand/config"
	"errand/hub/api"
	"errand/hub/bundle"
)

// WriteExtension writes the unpacked extension, with a one-time pairing in it, into a folder.
func (c *Client) WriteExtension(ctx context.Context, dir string, pairing api.NewPairing) error {
	var archive []byte
	if err := c.Do(ctx, http.MethodPost, "/pairings/extension", pairing, &archive); err != nil {
		return err
	}
	return bundle.Unpack(archive, dir)
}

// PickBrowser returns the browser with that name or id. With neither, it is the only one that is online, or the only
// one that there is.
func (c *Client) PickBrowser(ctx context.Context, wanted string) (api.Browser, error) {
	paired, err := List[api.Browser](ctx, c, "/browsers")
	if err != nil {
		return api.Browser{}, err
	}
	matches := slices.DeleteFunc(slices.Clone(paired), func(b api.Browser) bool {
		if wanted == "" {
			return !b.Online && len(paired) > 1
		}
		return b.ID != wanted && !strings.EqualFold(b.Name, wanted)
	})
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(paired) == 0:
		return api.Browser{}, errors.New("no browser is paired; run `errand browser`, or pair one on the admin page")
	}
	names := make([]string, len(paired))
	for i, b := range paired {
		names[i] = fmt.Sprintf("%q (%s)", b.Name, b.ID)
	}
	return api.Browser{}, fmt.Errorf("name one of these with --browser: %s", strings.Join(names, ", "))
}

// IsLocal reports whether the hub is on this machine.
func (c *Client) IsLocal() bool {
	address, err := url.Parse(c.contact.URL)
	return err == nil && config.IsLoopback(address.Hostname())
}

// PickBackend returns the id of the backend with that name or id, or "" for none.
func (c *Client) PickBackend(ctx context.Context, wanted string) (string, error) {
	if wanted == "" {
		return "", nil
	}
	backends, err := List[api.Backend](ctx, c, "/backends")
	var names []string
	for _, backend := range backends {
		if backend.ID == wanted || strings.EqualFold(backend.Name, wanted) {
			return backend.ID, nil
		}
		names = append(names, backend.Name)
	}
	return "", cmp.Or(err, fmt.Errorf("there is no backend %q; there are %q", wanted, names))
}
