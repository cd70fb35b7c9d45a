// Package budget makes a task of any length fit a model's context.
package budget

import (
	"fmt"
	"math"
	"sort"
	"strings"
	"unicode"

	"errand/agent/browser"
)

// SmallContext is the size below which only the core tools are offered.
const SmallContext = 8192

const (
	minReadingChars = 600
	charsPerToken   = 2.8 // of a reading, which is thick with refs and quotes
)

// Estimate guesses a text's tokens, erring high for the tokenizers of small models, which spend one on each digit.
func Estimate(text string) int {
	var tokens float64
	for _, r := range text {
		if r <= unicode.MaxASCII {
			tokens += asciiTokens[r]
		} else {
			tokens += tokensOf(r)
		}
	}
	return int(math.Ceil(tokens))
}

var asciiTokens = func() (table [unicode.MaxASCII + 1]float64) {
	for r := range table {
		table[r] = tokensOf(rune(r))
	}
	return table
}()

func tokensOf(r rune) float64 {
	switch {
	case r == ' ':
		return 0.1
	case r >= 'a' && r <= 'z':
		return 0.26
	case r >= 'A' && r <= 'Z':
		return 0.45
	case unicode.IsDigit(r) || r == '\n':
		return 1
	case r < unicode.MaxASCII:
		return 0.7
	case r < 0x0800: // accented Latin, Greek, Cyrillic, Arabic
		return 0.8
	}
	return 1.5
}

// Window is a model's context, and what has been learnt about its tokenizer.
type Window struct {
	Context int
	Reply   int     // kept free for the reply
	Scale   float64 // the backend's count over Estimate
}

// NewWindow keeps room for a reply of the given size, or of a default size if that is zero.
func NewWindow(context, reply int, scale float64) Window {
	if reply == 0 {
		reply = min(max(context/6, 512), 4096)
	}
	return Window{Context: context, Reply: min(reply, context/3), Scale: scale}
}

// Room is how much a prompt may hold, in Estimate's tokens.
func (w Window) Room() int {
	return int(float64(w.Context-w.Reply) * 0.96 / w.Scale)
}

// Corrected returns the scale after a backend has counted a prompt. It rises at once. It falls slowly and not far,
// because Ollama reports a low count for a prompt that it has silently cut.
func Corrected(scale float64, estimated, counted int) float64 {
	if estimated <= 0 || counted <= 0 {
		return scale
	}
	seen := float64(counted) / float64(estimated)
	if seen > scale {
		return min(seen, 6)
	}
	return max(0.8, scale+(seen-scale)/4)
}

// Shares divides the room that the fixed part of a prompt leaves.
type Shares struct {
	Digest int // what is kept of dropped turns
	Result int // one tool result
}

// Share divides what is left of the room after the system prompt, the tools and the goal.
func Share(left int) Shares {
	return Shares{Digest: left * 42 / 100, Result: left * 38 / 100}
}

// ReadingChars is the size of a reading that fits the share of a result.
func (s Shares) ReadingChars() int {
	return min(max(int(float64(s.Result)*charsPerToken), minReadingChars), browser.MaxReadingChars)
}

// Cut returns as much of the text as fits, and says how much is missing.
func Cut(text string, tokens int) string {
	if Estimate(text) <= tokens {
		return text
	}
	const note = "\n(%d more characters did not fit)"
	kept := Head(text, tokens-Estimate(fmt.Sprintf(note, len(text))))
	return kept + fmt.Sprintf(note, len([]rune(text))-len([]rune(kept)))
}

// Head returns the start of the text that fits, ending at a line or a word where one is near.
func Head(text string, tokens int) string {
	runes := []rune(text)
	fits := sort.Search(len(runes), func(n int) bool { return Estimate(string(runes[:n+1])) > tokens })
	if fits == len(runes) {
		return text
	}
	head := string(runes[:fits])
	for _, boundary := range []string{"\n", " "} {
		if at := strings.LastIndex(head, boundary); at > len(head)*3/4 {
			return head[:at]
		}
	}
	return head
}

// Parts splits a text into pieces that each fit.
func Parts(text string, tokens int) []string {
	var parts []string
	for text != "" {
		part := Head(text, max(tokens, 2))
		parts = append(parts, part)
		text = text[len(part):]
	}
	return parts
}

// Level returns the largest size to which the longest items must be cut so that all fit the total together.
func Level(sizes []int, total int) int {
	return sort.Search(max(total, 0), func(level int) bool {
		sum := 0
		for _, size := range sizes {
			sum += min(size, level+1)
		}
		return sum > total
	})
}
