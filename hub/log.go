package hub

import (
	"io"
	"log/slog"
	"regexp"

	"errand/config"
)

// borrowedText is how an error repeats what a person, a page or a model wrote: in quotes, or as an address.
var borrowedText = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\b[a-z][a-z0-9+.-]*://\S+`)

// NewLog returns the hub's log. Its callers give it ids, codes and counts; the only free text is that of errors.
func NewLog(out io.Writer, settings config.Monitoring) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(settings.LogLevel)) // the flag has checked it
	options := &slog.HandlerOptions{Level: level, ReplaceAttr: func(_ []string, attribute slog.Attr) slog.Attr {
		if err, ok := attribute.Value.Any().(error); ok {
			return slog.String(attribute.Key, borrowedText.ReplaceAllString(err.Error(), "[…]"))
		}
		return attribute
	}}
	if settings.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}
