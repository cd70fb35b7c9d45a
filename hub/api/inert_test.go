package api

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnExportKeepsCodeAndNoOtherMarkup(t *testing.T) {
	for answer, exported := range map[string]string{
		"Use `a < b`, not <b>":              "Use `a < b`, not &lt;b>",
		"```html\n<p>![x](y)</p>\n```\n<p>": "```html\n<p>![x](y)</p>\n```\n&lt;p>",
		"Run:\n\n    cat < file":            "Run:\n\n    cat < file",
		"![x](https://a.test/x.png)":        "!\u200b[x](https://a.test/x.png)",
		"One ` and <img src=x>":             "One ` and &lt;img src=x>",
		"\\`<img src=x>\\`":                 "\\`&lt;img src=x>\\`",
		"- step\n\n    <img src=x>":         "- step\n\n    &lt;img src=x>",
		"a|b\n-|-\n`c|<img src=x>`":         "a|b\n-|-\n`c|&lt;img src=x>`",
	} {
		assert.Equal(t, exported, string(inert([]byte(holdMarkup.Replace(answer)))))
	}
}
