package formula

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// Outline is the shape of a text with expressions, from which a screen words a plain sentence.
type Outline struct {
	Kind  string    `json:"kind" enum:"text,number,truth,name,field,compare,math,and,or,not,call,moving,join,code" doc:"text, number, truth: a constant. name: a named value. field: the column of its one part. compare, math: an operator between two parts. call: a function of its parts. moving: the day, month or year that is count away from today. join: its parts in a row. code: anything else."`
	Text  string    `json:"text,omitempty" doc:"The constant, name, column, operator, function or unit; for code, the expression."`
	Count int       `json:"count,omitempty" doc:"Of moving: -1 with month is last month, and 0 with day is today."`
	Parts []Outline `json:"parts,omitempty"`
}

// Describe outlines a text. What has a mistake, or no plain wording, is of the kind code.
func Describe(text string) Outline {
	parts, err := split(text)
	if err != nil {
		return Outline{Kind: "code", Text: text}
	}
	whole := Outline{Kind: "join"}
	for _, part := range parts {
		whole.Parts = append(whole.Parts, describePart(part))
	}
	switch len(parts) {
	case 0:
		return Outline{Kind: "text"}
	case 1:
		return whole.Parts[0]
	}
	return whole
}

func describePart(part part) Outline {
	if !part.isExpression {
		return Outline{Kind: "text", Text: part.text}
	}
	tree, err := parse(part.text)
	if err != nil {
		return Outline{Kind: "code", Text: part.text}
	}
	return outline(tree.Node)
}

var (
	comparisons = []string{"==", "!=", "<", "<=", ">", ">=", "in", "contains", "startsWith", "endsWith", "matches"}
	sums        = []string{"+", "-", "*", "/"}
	logic       = map[string]string{"and": "and", "&&": "and", "or": "or", "||": "or"}
	units       = map[string]string{"addDays": "day", "addMonths": "month", "addYears": "year"}
)

func outline(node ast.Node) Outline {
	switch n := node.(type) {
	case *ast.StringNode:
		return Outline{Kind: "text", Text: n.Value}
	case *ast.IntegerNode:
		return Outline{Kind: "number", Text: Print(n.Value)}
	case *ast.FloatNode:
		return Outline{Kind: "number", Text: Print(n.Value)}
	case *ast.BoolNode:
		return Outline{Kind: "truth", Text: Print(n.Value)}
	case *ast.IdentifierNode:
		return Outline{Kind: "name", Text: n.Value}
	case *ast.MemberNode:
		if name, is := envName(n); is {
			return Outline{Kind: "name", Text: name}
		}
		if column, is := n.Property.(*ast.StringNode); is {
			return branch("field", column.Value, n.Node)
		}
	case *ast.UnaryNode:
		if n.Operator == "not" || n.Operator == "!" {
			return branch("not", "", n.Node)
		}
		if inner := outline(n.Node); inner.Kind == "number" && n.Operator == "-" {
			return Outline{Kind: "number", Text: "-" + inner.Text}
		}
	case *ast.BinaryNode:
		switch {
		case slices.Contains(comparisons, n.Operator):
			return branch("compare", n.Operator, n.Left, n.Right)
		case slices.Contains(sums, n.Operator):
			return branch("math", n.Operator, n.Left, n.Right)
		case logic[n.Operator] != "":
			return branch(logic[n.Operator], "", n.Left, n.Right)
		}
	case *ast.BuiltinNode:
		return outlineCall(n.Name, n.Arguments)
	case *ast.CallNode:
		if callee, is := n.Callee.(*ast.IdentifierNode); is {
			return outlineCall(callee.Value, n.Arguments)
		}
	}
	return Outline{Kind: "code", Text: node.String()}
}

func branch(kind, text string, nodes ...ast.Node) Outline {
	whole := Outline{Kind: kind, Text: text}
	for _, node := range nodes {
		whole.Parts = append(whole.Parts, outline(node))
	}
	return whole
}

// outlineCall leaves out number(…) and date(…), which a sentence does not say.
func outlineCall(name string, arguments []ast.Node) Outline {
	call := branch("call", name, arguments...)
	switch {
	case (name == "number" || name == "date") && len(arguments) > 0:
		return call.Parts[0]
	case name == "holds" && len(arguments) == 2:
		call.Kind = "compare"
	case name == "today":
		return Outline{Kind: "moving", Text: "day"}
	case units[name] != "" && len(arguments) == 2 && isPresent(call.Parts[0]) && call.Parts[1].Kind == "number":
		if count, err := asWhole(call.Parts[1].Text); err == nil {
			return Outline{Kind: "moving", Text: units[name], Count: count}
		}
	}
	return call
}

func isPresent(o Outline) bool {
	return o.Kind == "moving" && o.Count == 0 || o.Kind == "call" && o.Text == "now"
}
