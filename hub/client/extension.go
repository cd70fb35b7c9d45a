package client

import (
	"context"
	"net/http"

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

// WriteOwnExtension does so for a browser on this machine, which reaches the hub where this client does. The hub cannot
// know that address behind a tunnel, or between containers.
func (c *Client) WriteOwnExtension(ctx context.Context, dir, name string) error {
	if err := c.WriteExtension(ctx, dir, api.NewPairing{Name: name}); err != nil {
		return err
	}
	return bundle.Readdress(dir, c.contact.URL)
}
