package hub

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/config"
)

func TestAnErrorIsLoggedWithoutWhatItQuotes(t *testing.T) {
	var out strings.Builder
	log := NewLog(&out, config.Monitoring{LogFormat: "json", LogLevel: "warn"})
	log.Info("below the level")
	log.Warn("failed", "error", errors.Join(
		fmt.Errorf("no button %q on https://bank.test/?private", `a "private" name`),
		&url.Error{Op: "Post", URL: "https://hook.test/private", Err: errors.New("timeout")}))
	_, logged, _ := strings.Cut(out.String(), `"level"`)
	assert.Equal(t, `:"WARN","msg":"failed","error":"no button […] on […]\nPost […]: timeout"}`+"\n", logged)
}
