package failure

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// refusers are the packages whose errors the API shows to a person.
var refusers = []string{
	"hub/api", "hub/localmodel", "search", "scheduler/timing", "scheduler/webhook", "agent/gate", "agent/limit", "agent/secret",
	"agent/workflow/formula", "agent/workflow/formula/*", "agent/workflow/sheet", "agent/workflow/logbook",
}

// That every Kind is translated is for extension/tests/unit/catalogues.test.ts to say.
func TestEveryRefusalIsAKind(t *testing.T) {
	positions := token.NewFileSet()
	for _, folder := range refusers {
		paths, _ := filepath.Glob("../../" + folder + "/*.go")
		require.NotEmpty(t, paths, folder)
		for _, path := range paths {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(positions, path, nil, 0)
			require.NoError(t, err)
			ast.Inspect(file, func(node ast.Node) bool {
				if call, is := node.(*ast.CallExpr); is && hasOwnWords(call) {
					t.Errorf("%s: no screen can translate this; use failure.Refusal", positions.Position(call.Pos()))
				}
				return !isPrivateSignal(node)
			})
		}
	}
}

// hasOwnWords reports whether a call makes an error from English alone, or shows one that has English in it.
func hasOwnWords(call *ast.CallExpr) bool {
	written := types.ExprString(call)
	switch name := types.ExprString(call.Fun); name {
	case "errors.New":
		return true
	case "fmt.Errorf":
		return !strings.Contains(written, "%w")
	case "refusal", "invalid", "conflict", "mistaken":
		return strings.Contains(written, "fmt.Errorf(")
	default:
		return strings.HasPrefix(name, "huma.Error")
	}
}

// isPrivateSignal reports whether a node declares an error that its package compares, and does not show.
func isPrivateSignal(node ast.Node) bool {
	declared, is := node.(*ast.ValueSpec)
	return is && strings.HasPrefix(declared.Names[0].Name, "err")
}
