package workflow

import (
	"slices"
	"strings"

	"errand/internal/failure"
)

// Destination is the kind of place that a Flow leads to.
type Destination string

// The destinations.
const (
	ToSite    Destination = "site"
	ToWebhook Destination = "webhook"
	ToModel   Destination = "model"
)

// Flow is data that a workflow reads on one site and gives to something else.
type Flow struct {
	From  string      `json:"from" doc:"The site that it is read on."`
	Kind  Destination `json:"kind" enum:"site,webhook,model"`
	To    string      `json:"to,omitempty" doc:"The site, or the webhook."`
	Names []string    `json:"names" doc:"Of the values that hold it."`
}

func (w passage) flowsOf(step Step, at []string) (flows []Flow) {
	spec := step.Do.spec()
	names := w.namesIn(step.Value)
	var destinations []Flow
	switch {
	case spec.Model && step.Do != Ask:
		destinations = []Flow{{Kind: ToModel}}
	case step.Do == Webhook:
		destinations = []Flow{{Kind: ToWebhook, To: step.Value}}
		for _, field := range step.With {
			names = append(names, w.namesIn(field.Value)...)
		}
	case spec.enters, spec.address, step.Do == Press:
		for _, on := range at {
			destinations = append(destinations, Flow{Kind: ToSite, To: on})
		}
	}
	for _, flow := range destinations {
		for _, name := range names {
			for _, from := range w.sources[name] {
				if flow.Kind != ToSite || from != flow.To {
					flows = append(flows, Flow{From: from, Kind: flow.Kind, To: flow.To, Names: []string{name}})
				}
			}
		}
	}
	return flows
}

func (f Flow) sameWay(other Flow) bool {
	return f.From == other.From && f.Kind == other.Kind && f.To == other.To
}

func withFlow(flows []Flow, flow Flow) []Flow {
	at := slices.IndexFunc(flows, flow.sameWay)
	if at < 0 {
		return append(flows, flow)
	}
	flows[at].Names = union(flows[at].Names, flow.Names)
	return flows
}

var flowsTo = map[Destination]failure.Kind{
	ToSite:    phrase("flow_to_site", "What it reads on {from} goes to {to}: {names}."),
	ToWebhook: phrase("flow_to_webhook", "What it reads on {from} goes to the webhook {to}: {names}."),
	ToModel:   phrase("flow_to_model", "What it reads on {from} goes to the model: {names}."),
}

// String says in words where data goes.
func (f Flow) String() string { return f.inWords().Message }

func (f Flow) inWords() *failure.Failure {
	return flowsTo[f.Kind].New("from", f.From, "to", f.To, "names", strings.Join(f.Names, ", "))
}

func (f Flow) isAmong(flows []Flow) bool {
	return slices.ContainsFunc(flows, func(other Flow) bool {
		return f.sameWay(other) && len(union(other.Names, f.Names)) == len(other.Names)
	})
}
