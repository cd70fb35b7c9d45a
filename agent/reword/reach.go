package reword

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"errand/agent/workflow"
	"errand/internal/failure"
	"errand/internal/site"
)

var (
	placeholder = regexp.MustCompile(`\{\{.*?\}\}`)
	cellRead    = regexp.MustCompile(`([\pL_][\pL\pN_]*)(?:\.([\pL_][\pL\pN_]*)|\["([^"]*)"\])`)
)

// checkReach holds a proposal to what a save does not ask. A saved workflow's texts count as the user's own words, so
// a page that has talked the model round must not get a site or a secret into them.
func checkReach(saved, proposed workflow.Definition, edits []workflow.Amendment, wish string) error {
	if reflect.DeepEqual(saved, proposed) {
		return changesNothing.New()
	}
	known := addressesIn(saved)
	for _, address := range addressesIn(proposed) {
		host := hostOf(address)
		onHost := func(other string) bool { return other == address || host != "" && hostOf(other) == host }
		if !slices.ContainsFunc(known, onHost) && !namesHost(wish, host) {
			return otherSite.New("address", failure.Quoted(address))
		}
	}
	for _, edit := range edits {
		texts := edit.Value + "\n" + edit.When
		for _, column := range edit.Columns {
			texts += "\n" + column.Value
		}
		if secret := placeholder.FindString(texts); secret != "" && !strings.Contains(wish, secret) {
			return otherSecret.New("name", fmt.Sprintf("%.60s", secret))
		}
		if err := checkColumns(proposed, texts); err != nil {
			return err
		}
	}
	return nil
}

// addressesIn lists where a definition goes, with the defaults in the place of its parameters.
func addressesIn(definition workflow.Definition) []string {
	var pairs []string
	for _, param := range definition.Params {
		pairs = append(pairs, "${"+param.Name+"}", param.Default)
	}
	defaults := strings.NewReplacer(pairs...)
	addresses := []string{defaults.Replace(definition.StartURL)}
	for _, step := range workflow.Numbered(definition.Steps) {
		goes := slices.Contains([]workflow.Kind{workflow.Open, workflow.OpenTab, workflow.Webhook}, step.Do)
		if goes && step.Value != "back" && step.Value != "reload" {
			addresses = append(addresses, defaults.Replace(step.Value))
		}
	}
	return addresses
}

// hostOf is empty unless the host is written out, and ends before any expression.
func hostOf(address string) string {
	written, _, varies := strings.Cut(address, "${")
	if varies && strings.Count(written, "/") < len("///") {
		return ""
	}
	return site.Parse(written).Host
}

func namesHost(wish, host string) bool {
	return host != "" && regexp.MustCompile(`(?i)(^|[^\w.-])`+regexp.QuoteMeta(host)+`\.?($|[^\w.-])`).MatchString(wish)
}

// checkColumns refuses a column that a loop's rows lacked when they were recorded, which only a run would find out.
func checkColumns(definition workflow.Definition, text string) error {
	columns := map[string][]string{} // by the reference to an extraction, and by the name of a loop's item
	for _, step := range workflow.Numbered(definition.Steps) {
		switch step.Do {
		case workflow.Extract:
			columns["${"+step.Name+"}"] = step.RowColumns()
		case workflow.For:
			columns[step.Name] = append(columns[step.Name], columns[step.Value]...)
		}
	}
	for _, read := range cellRead.FindAllStringSubmatch(text, -1) {
		has, column := columns[read[1]], read[2]+read[3]
		if len(has) > 0 && column != "link" && !slices.Contains(has, column) {
			return noSuchColumn.New("name", read[1], "column", failure.Quoted(column), "columns", fmt.Sprintf("%.400q", has))
		}
	}
	return nil
}
