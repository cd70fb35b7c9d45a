package formula

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"errand/internal/failure"
)

// localNames are the identifiers that name no value of the scope: functions, $env, and what a let declares.
type localNames map[ast.Node]bool

func (l localNames) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.CallNode:
		l[n.Callee] = true
	case *ast.MemberNode:
		if _, is := envName(n); is {
			l[n.Node] = true
		}
	case *ast.VariableDeclaratorNode:
		ast.Walk(&n.Expr, visitor(func(inner *ast.Node) {
			if name, is := (*inner).(*ast.IdentifierNode); is && name.Value == n.Name {
				l[name] = true
			}
		}))
	}
}

type visitor func(*ast.Node)

func (v visitor) Visit(node *ast.Node) { v(node) }

// A rewriter turns names, columns, operators and functions into calls of an evaluation. That is where work is
// counted, and where what expr would answer with nil or false, such as a missing column, becomes an error.
type rewriter struct {
	locals localNames
	names  []string
	err    error
}

func (r *rewriter) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		if !r.locals[n] {
			*node = r.name(n.Value)
		}
	case *ast.VariableDeclaratorNode:
		if !IsName(n.Name) {
			r.fail(badName.New("name", failure.Quoted(n.Name)))
		}
	case *ast.MemberNode:
		*node = r.member(n)
	case *ast.ChainNode:
		*node = n.Node
	case *ast.SliceNode:
		*node = invoke("slice", n.Node, orNil(n.From), orNil(n.To))
	case *ast.UnaryNode:
		*node = invoke("unary", quoted(n.Operator), n.Node)
	case *ast.BinaryNode:
		*node = binary(n)
	case *ast.ConditionalNode:
		n.Cond = invoke("truth", n.Cond)
	case *ast.PredicateNode:
		n.Node = invoke("counted", n.Node)
	case *ast.ArrayNode, *ast.MapNode:
		*node = invoke("sized", n)
	case *ast.BuiltinNode:
		*node = r.builtin(n)
	case *ast.CallNode:
		*node = r.call(n)
	}
}

func (r *rewriter) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *rewriter) name(name string) ast.Node {
	if !slices.Contains(r.names, name) {
		r.names = append(r.names, name)
	}
	return invoke("name", quoted(name))
}

func (r *rewriter) member(n *ast.MemberNode) ast.Node {
	if name, is := envName(n); is {
		return r.name(name)
	}
	if r.locals[n] {
		return n // a method, which its call takes apart
	}
	return invoke("member", n.Node, n.Property, &ast.BoolNode{Value: n.Optional})
}

// envName reads $env["name"].
func envName(n *ast.MemberNode) (string, bool) {
	base, isName := n.Node.(*ast.IdentifierNode)
	property, isText := n.Property.(*ast.StringNode)
	if !isName || !isText || base.Value != "$env" {
		return "", false
	}
	return property.Value, true
}

func binary(n *ast.BinaryNode) ast.Node {
	switch n.Operator {
	case "??":
		return n
	case "and", "&&", "or", "||":
		n.Left = invoke("truth", n.Left)
		n.Right = invoke("truth", n.Right)
		return n
	}
	return invoke("binary", quoted(n.Operator), n.Left, n.Right)
}

func invoke(operation string, arguments ...ast.Node) ast.Node {
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: "$" + operation}, Arguments: arguments}
}

func quoted(text string) ast.Node { return &ast.StringNode{Value: text} }

func orNil(node ast.Node) ast.Node {
	if node == nil {
		return &ast.NilNode{}
	}
	return node
}
