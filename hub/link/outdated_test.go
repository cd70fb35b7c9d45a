package link

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/browser"
)

func TestWhichExtensionIsOutdated(t *testing.T) {
	links := &Links{Version: "0.10.0"}
	for hello, outdated := range map[browser.Hello]bool{
		{Version: "0.1.0"}:               true,
		{Version: "0.9.3", Typed: true}:  true,
		{Version: "0.10.0", Typed: true}: false,
		{Version: "1.0.0", Typed: true}:  false,
		{Version: "0.10.0"}:              true, // the worker of 0.1.0, in a folder that has been updated
		{}:                               false,
	} {
		assert.Equal(t, outdated, links.Outdated(links.versionOf(hello)), "%+v", hello)
	}
}
