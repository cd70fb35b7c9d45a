package api

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// Two of Unicode's noncharacters hold the places of "<" and of an image's "[" until it is known which stand in code.
const (
	heldAngle = '\ufdd0'
	heldImage = '\ufdd1'
)

var (
	holdMarkup = strings.NewReplacer("<", string(heldAngle), "![", "!"+string(heldImage)+"[")
	inProse    = map[rune]string{heldAngle: "&lt;", heldImage: "\u200b"}
	inCode     = map[rune]string{heldAngle: "<", heldImage: ""}
)

// inert finishes a document whose answers went through holdMarkup. They keep their formatting and their code, but have
// no image and no HTML: a page can steer what a model writes, and a viewer would load whatever address those name.
func inert(document []byte) []byte {
	// Viewers disagree on tables, so code is only what is code with and without them.
	plain, tabled := codeIn(document), codeIn(document, extension.Table)
	var out bytes.Buffer
	for at, letter := range string(document) {
		written, held := inProse[letter]
		switch {
		case !held:
			written = string(letter)
		case plain[at] && tabled[at]:
			written = inCode[letter]
		}
		out.WriteString(written)
	}
	return out.Bytes()
}

// codeIn marks the bytes that stand in a code span or a code block.
func codeIn(document []byte, extensions ...goldmark.Extender) []bool {
	code := make([]bool, len(document))
	mark := func(segment text.Segment) {
		for at := segment.Start; at < segment.Stop; at++ {
			code[at] = true
		}
	}
	tree := goldmark.New(goldmark.WithExtensions(extensions...)).Parser().Parse(text.NewReader(document))
	_ = ast.Walk(tree, func(node ast.Node, _ bool) (ast.WalkStatus, error) { // it fails only if this function does
		switch node := node.(type) {
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			for line := range node.Lines().Len() {
				mark(node.Lines().At(line))
			}
		case *ast.Text:
			if node.Parent().Kind() == ast.KindCodeSpan {
				mark(node.Segment)
			}
		}
		return ast.WalkContinue, nil
	})
	return code
}
