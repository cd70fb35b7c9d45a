package chromium

import (
	"fmt"
	"strings"
)

const (
	keptBytes  = 4096
	shownLines = 4
)

// lastWords keeps the end of a browser's output, which is all that tells why it did not start.
type lastWords struct{ text []byte }

func (w *lastWords) Write(more []byte) (int, error) {
	w.text = append(w.text, more...)
	w.text = w.text[max(0, len(w.text)-keptBytes):]
	return len(more), nil
}

func (w *lastWords) explain(err error) error {
	said := strings.TrimSpace(string(w.text))
	if err == nil || said == "" {
		return err
	}
	lines := strings.Split(said, "\n")
	return fmt.Errorf("%w, after saying:\n  %s", err, strings.Join(lines[max(0, len(lines)-shownLines):], "\n  "))
}
