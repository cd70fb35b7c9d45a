package workflow

import (
	"slices"
	"strings"

	"errand/agent/workflow/logbook"
	"errand/internal/failure"
)

// The kinds of step that send a result somewhere, or have a model fill a value.
const (
	Append     Kind = "append"      // the name of a standing .csv or .xlsx file
	Webhook    Kind = "webhook"     // the name or the id of a stored webhook
	Notify     Kind = "notify"      // the text
	Classify   Kind = "classify"    // the text
	PickFields Kind = "pick_fields" // the text
)

func resultKinds() []kindSpec {
	return []kindSpec{{
		KindInfo: KindInfo{
			Kind: Append, Words: "append a row to {value}", Format: 2, Passive: true, Delivers: true,
			Value: Required, ValueIs: FileName, With: Required, WithIs: Texts,
		},
		begin: (*Player).beginAppend, check: checkAppend,
	}, {
		KindInfo: KindInfo{
			Kind: Webhook, Words: "send to the webhook {value}", Format: 2, Passive: true, Delivers: true,
			Value: Required, ValueIs: WebhookName, With: Optional, WithIs: Texts,
		},
		begin: (*Player).beginWebhook, check: checkWebhook,
	}, {
		KindInfo: KindInfo{Kind: Notify, Words: "notify {value}", Format: 2, Passive: true, Delivers: true, Value: Required},
		begin:    (*Player).beginNotify,
	}, {
		KindInfo: KindInfo{
			Kind: Classify, Words: "have the model classify {value} as {name}", Format: 2, Passive: true, Model: true,
			Name: Required, Value: Required, Options: Required,
		},
		begin: (*Player).beginClassify, check: checkOptions,
	}, {
		KindInfo: KindInfo{
			Kind: PickFields, Words: "have the model pick the fields of {name} from {value}", Format: 2, Passive: true, Model: true,
			Name: Required, Value: Required, With: Required, WithIs: Descriptions,
		},
		begin: (*Player).beginPickFields,
	}}
}

func checkAppend(step Step) *failure.Failure {
	if err := logbook.CheckName(step.Value); err != nil && !strings.Contains(step.Value, "${") {
		return hasMistake.New("cause", err)
	}
	for i, column := range step.With {
		if slices.ContainsFunc(step.With[:i], func(other Field) bool { return logbook.Fold(other.Name) == logbook.Fold(column.Name) }) {
			return twinColumns.New("name", failure.Quoted(column.Name))
		}
	}
	return nil
}

// checkWebhook keeps addresses, which are often secrets, out of exports, and a page from having a say in where data goes.
func checkWebhook(step Step) *failure.Failure {
	if strings.Contains(step.Value, "${") || strings.Contains(step.Value, "://") {
		return needsWebhook.New()
	}
	return nil
}

func checkOptions(step Step) *failure.Failure {
	if len(step.Options) < 2 {
		return needsOptions.New()
	}
	for i, option := range step.Options {
		if sameOption(option, "") {
			return emptyOption.New()
		}
		if slices.ContainsFunc(step.Options[:i], func(other string) bool { return sameOption(other, option) }) {
			return twinOptions.New("name", failure.Quoted(option))
		}
	}
	return nil
}
