package formula

import (
	"errors"
	"fmt"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"errand/internal/failure"
)

const longestSource = 2000

type compiled struct {
	program *vm.Program
	names   []string
}

// parse knows no names, so a value that is called date or count hides no function.
func parse(source string) (*parser.Tree, error) {
	if source == "" {
		return nil, emptySource.New()
	}
	if len(source) > longestSource {
		return nil, longSource.New("count", longestSource)
	}
	tree, err := parser.Parse(source)
	if err != nil && word.MatchString(source) {
		return &parser.Tree{Node: &ast.IdentifierNode{Value: source}}, nil
	}
	if err != nil {
		return nil, unreadable(source, err)
	}
	return tree, nil
}

func unreadable(source string, err error) error {
	var at *file.Error
	if !errors.As(err, &at) {
		return err
	}
	if strings.Contains(at.Message, "EOF") {
		return endsEarly.New()
	}
	rest := string([]rune(source)[min(at.From, len([]rune(source))):])
	switch {
	case strings.HasPrefix(rest, "="):
		return singleEquals.New()
	case strings.Contains(at.Message, "Identifier"):
		return strayWord.New("rest", fmt.Sprintf("%.20q", rest))
	case strings.HasPrefix(at.Message, "unexpected token"):
		return unreadableFrom.New("rest", fmt.Sprintf("%.20q", rest))
	}
	return failure.Quotation(at.Message)
}

func compile(source string) (compiled, error) {
	tree, err := parse(source)
	if err != nil {
		return compiled{}, err
	}
	locals := localNames{}
	ast.Walk(&tree.Node, locals)
	rewriter := &rewriter{locals: locals}
	ast.Walk(&tree.Node, rewriter)
	if rewriter.err != nil {
		return compiled{}, rewriter.err
	}
	program, err := compiler.Compile(tree, nil)
	if err != nil {
		return compiled{}, unreadableSource.New()
	}
	return compiled{program, rewriter.names}, nil
}
