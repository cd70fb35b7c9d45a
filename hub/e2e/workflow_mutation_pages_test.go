package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// node is an element of a generated page. A control has a key, which it reports when it is used.
type node struct {
	tag, id, class, text, key string
	children                  []*node
	loose                     bool // its children may come in any order
	lateMS                    int
}

func box(tag, class string, children ...*node) *node {
	return &node{tag: tag, class: class, children: children, loose: true}
}

func textNode(tag, text string) *node { return &node{tag: tag, text: text} }

// titled keeps a heading above what it heads.
func titled(tag, class, heading string, children ...*node) *node {
	return &node{tag: tag, class: class, children: []*node{textNode("h3", heading), box("div", "body", children...)}}
}

func pushButton(key, text string) *node {
	return &node{tag: "button", id: key, class: "btn", key: key, text: text}
}

func labelled(tag, key, label string) *node {
	return &node{tag: "label", text: label, children: []*node{{tag: tag, id: key, class: "field", key: key}}}
}

func (n *node) html() string {
	attributes := fmt.Sprintf(` id="%s" class="%s"`, n.id, n.class)
	inner := n.text
	if n.key != "" {
		attributes += fmt.Sprintf(` %s="used('%s')"`, map[bool]string{true: "onclick", false: "oninput"}[n.tag == "button"], n.key)
	}
	if n.tag == "select" {
		inner = "<option>One<option>Two"
	}
	for _, child := range n.children {
		inner += " " + child.html()
	}
	written := fmt.Sprintf("<%s%s>%s</%[1]s>", n.tag, attributes, inner)
	if n.lateMS > 0 {
		return fmt.Sprintf(`<template data-late="%d">%s</template>`, n.lateMS, written)
	}
	return written
}

func (n *node) each(visit func(n, parent *node)) {
	for _, child := range slices.Clone(n.children) {
		visit(child, n)
		child.each(visit)
	}
}

func (n *node) find(key string) (found, parent *node) {
	n.each(func(child, around *node) {
		if child.key == key {
			found, parent = child, around
		}
	})
	return found, parent
}

// scene is a page and an errand on it. The last of its keys is a button, which the mutations aim at.
type scene struct {
	page func() *node
	keys []string
}

func perName(names string, item func(name string) *node) (items []*node) {
	for name := range strings.FieldsSeq(names) {
		items = append(items, item(name))
	}
	return items
}

var scenes = []scene{
	{keys: []string{"BillingCity", "BillingZone", "BillingSave"}, page: func() *node {
		return box("main", "", perName("Delivery Billing Office", func(part string) *node {
			return titled("section", "panel", part+" address", labelled("input", part+"City", "City"), labelled("select", part+"Zone", "Zone"),
				box("div", "actions", pushButton(part+"Save", "Save"), pushButton(part+"Reset", "Reset")))
		})...)
	}},
	{keys: []string{"CarolFlag"}, page: func() *node {
		return box("main", "", box("table", "grid", box("tbody", "", perName("Alice Bob Carol Caroline Dave", func(who string) *node {
			return box("tr", "line", textNode("td", who), textNode("td", "Member"), box("td", "", pushButton(who+"Flag", "Flag"), pushButton(who+"Mute", "Mute")))
		})...)))
	}},
	{keys: []string{"AssamCount", "AssamAdd"}, page: func() *node {
		return box("main", "", box("div", "shelf", perName("Sencha Assam Oolong Matcha", func(tea string) *node {
			return box("div", "card", textNode("b", tea), textNode("span", "€4.50"), labelled("input", tea+"Count", "Packets"),
				pushButton(tea+"Add", "Add to basket"), pushButton(tea+"Like", "Like"))
		})...))
	}},
	{keys: []string{"Query", "Search"}, page: func() *node {
		return box("main", "", box("div", "bar", labelled("input", "Query", "Words"), labelled("input", "Author", "Author")),
			box("div", "tools", pushButton("Search", "Search"), pushButton("Clear", "Clear"), pushButton("Help", "Help")))
	}},
}

// mutation changes a page whose errand ends at the button with that key.
type mutation struct {
	name   string
	chance float64
	apply  func(page *node, key string, random *rand.Rand)
}

const (
	lateDrawing   = "late drawing"
	removedTarget = "removed target"
	exactCopy     = "exact copy beside it"
)

func insertBefore(page *node, key string, added *node) {
	target, parent := page.find(key)
	parent.children = slices.Insert(parent.children, slices.Index(parent.children, target), added)
}

// mutations are applied in this order.
var mutations = []mutation{
	{"look-alike buttons", 0.4, func(page *node, key string, random *rand.Rand) {
		target, _ := page.find(key)
		similar := pushButton("similar", fmt.Sprintf([]string{"%s all", "%s later", "Undo %s", "%s (beta)"}[random.IntN(4)], target.text))
		insertBefore(page, key, similar)
		elsewhere := titled([]string{"section", "aside", "div"}[random.IntN(3)], "promo", "Sponsored", pushButton("elsewhere", target.text))
		page.children = slices.Insert(page.children, 0, elsewhere)
		if random.IntN(2) == 0 {
			elsewhere.children[1].children[0].id, target.id = target.id, ""
		}
	}},
	{"swapped buttons", 0.4, func(page *node, key string, _ *rand.Rand) {
		target, parent := page.find(key)
		other := parent.children[slices.IndexFunc(parent.children, func(n *node) bool { return n.tag == "button" && n != target })]
		target.key, target.text, other.key, other.text = other.key, other.text, target.key, target.text
	}},
	{exactCopy, 0.05, func(page *node, key string, _ *rand.Rand) {
		target, _ := page.find(key)
		insertBefore(page, key, pushButton("copy", target.text))
	}},
	{"renamed ids and classes", 0.6, func(page *node, _ string, random *rand.Rand) {
		salt := random.IntN(1000)
		page.each(func(n, _ *node) {
			n.id, n.class = fmt.Sprint("n", random.IntN(1e6)), fmt.Sprint("c", salt+len(n.class))
		})
	}},
	{"reordered nodes", 0.6, func(page *node, _ string, random *rand.Rand) {
		box("", "", page).each(func(n, _ *node) {
			if n.loose {
				random.Shuffle(len(n.children), func(i, j int) { n.children[i], n.children[j] = n.children[j], n.children[i] })
			}
		})
	}},
	{"wrapped nodes", 0.6, func(page *node, _ string, random *rand.Rand) {
		page.each(func(n, parent *node) {
			if !slices.Contains([]string{"tbody", "tr", "td"}, n.tag) && random.IntN(3) == 0 {
				parent.children[slices.Index(parent.children, n)] = box("div", "wrap", n)
			}
		})
	}},
	{lateDrawing, 0.2, func(page *node, key string, random *rand.Rand) {
		late, _ := page.find(key)
		if random.IntN(2) == 0 {
			late = page
		}
		late.lateMS = 300 + random.IntN(1700)
	}},
	{removedTarget, 0.15, func(page *node, key string, _ *rand.Rand) {
		target, parent := page.find(key)
		parent.children = slices.DeleteFunc(parent.children, func(n *node) bool { return n == target })
	}},
}

// mutated returns a scene's page for a seed, and what was done to it. An exact copy in the very place of a target
// that is not there is the target to any reader, so those are never combined.
func (s scene) mutated(seed uint64) (page *node, applied []string) {
	if seed >= firstRenameSeed {
		return s.renamed(seed)
	}
	page, random := s.page(), rand.New(rand.NewPCG(seed, 7))
	for len(applied) == 0 {
		for _, change := range mutations {
			absent := change.name == lateDrawing || change.name == removedTarget
			if random.Float64() < change.chance && (!absent || !slices.Contains(applied, exactCopy)) {
				change.apply(page, s.keys[len(s.keys)-1], random)
				applied = append(applied, change.name)
			}
		}
	}
	return page, applied
}

// served reports each use before the page goes on, so that a run's end is after all of its reports.
func (n *node) served(seed uint64) string {
	return fmt.Sprintf(`<!doctype html><meta charset="utf-8"><body>%s<script>
		function used(key) { const r = new XMLHttpRequest(); r.open("GET", "/used?seed=%d&key=" + key, false); r.send(); }
		for (const late of document.querySelectorAll("template")) setTimeout(() => late.replaceWith(late.content), late.dataset.late);
	</script>`, n.html(), seed)
}
