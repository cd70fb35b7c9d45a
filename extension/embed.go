// Package extension embeds the built extension and admin page, so that Go alone builds the hub.
package extension

import (
	"embed"
	"io/fs"
)

// ID is the extension's id in Chrome, which the key in its manifest fixes.
const ID = "ijkjgpjajghajiehpfjbdpheojipbhik"

//go:embed all:dist
var dist embed.FS

// Chrome returns the unpacked extension.
func Chrome() fs.FS { return folder("dist/chrome") }

// Admin returns the admin page.
func Admin() fs.FS { return folder("dist/admin") }

func folder(name string) fs.FS {
	sub, _ := fs.Sub(dist, name) // fails only for an invalid name
	return sub
}
