package formula

import (
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"

	"errand/internal/failure"
)

var (
	// kept are the functions of expr that are used as they are. Helpers take the place of some of the others.
	kept = strings.Fields(`all none any one filter map find findIndex findLast findLastIndex count groupBy sortBy reduce
		len type trim trimPrefix trimSuffix upper lower split splitAfter replace repeat indexOf lastIndexOf
		hasPrefix hasSuffix toJSON fromJSON toBase64 fromBase64 duration timezone first last get take keys values
		toPairs fromPairs merge reverse concat flatten sort`)
	// methods are those of Go's times and durations that an expression may call.
	methods = strings.Fields(`Year Month Day Hour Minute Second Weekday YearDay Unix UnixMilli Format String
		Before After Equal Add Sub In UTC Round Truncate Hours Minutes Seconds`)
)

func (r *rewriter) builtin(n *ast.BuiltinNode) ast.Node {
	switch {
	case n.Name == "sum" && len(n.Arguments) == 2:
		return r.helper("sum", []ast.Node{&ast.BuiltinNode{Name: "map", Arguments: n.Arguments}})
	case n.Name == "string":
		return r.helper("text", n.Arguments)
	case !slices.Contains(kept, n.Name):
		return r.helper(n.Name, n.Arguments)
	}
	if function := builtin.Builtins[builtin.Index[n.Name]]; function.Fast != nil && len(n.Arguments) != 1 {
		r.fail(takesOneValue.New("name", n.Name))
	}
	return invoke("sized", n)
}

func (r *rewriter) call(n *ast.CallNode) ast.Node {
	switch callee := n.Callee.(type) {
	case *ast.IdentifierNode:
		return r.helper(callee.Value, n.Arguments)
	case *ast.MemberNode:
		method, _ := callee.Property.(*ast.StringNode)
		if method != nil && method.Value == "AddDate" {
			return r.helper("addDate", append([]ast.Node{callee.Node}, n.Arguments...))
		}
		if method != nil && slices.Contains(methods, method.Value) {
			receiver := invoke("receiver", callee.Node)
			n.Callee = &ast.MemberNode{Node: receiver, Property: method, Method: true}
			return n
		}
	}
	r.fail(noMethods.New())
	return n
}

func (r *rewriter) helper(name string, arguments []ast.Node) ast.Node {
	helper, known := helpers[name]
	switch {
	case !known:
		r.fail(noSuchFunction.New("name", failure.Quoted(name), "names", strings.Join(slices.Sorted(maps.Keys(helpers)), ", ")))
	case len(arguments) < helper.least || len(arguments) > helper.most:
		r.fail(wrongUsage.New("name", name, "usage", helper.usage))
	}
	return invoke("helper", append([]ast.Node{quoted(name)}, arguments...)...)
}
