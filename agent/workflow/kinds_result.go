package workflow

// The kinds of step that send a result somewhere, or have a model fill a value.
const (
	Append     Kind = "append"      // the name of a standing .csv or .xlsx file
	Webhook    Kind = "webhook"     // where it is sent
	Notify     Kind = "notify"      // the text
	Classify   Kind = "classify"    // the text
	PickFields Kind = "pick_fields" // the text
)

func resultKinds() []kindSpec {
	return []kindSpec{{
		KindInfo: KindInfo{
			Kind: Append, Words: "append a row to {value}", Format: 2, Passive: true,
			Value: Required, ValueIs: FileName, With: Required, WithIs: Texts,
		},
		begin: (*Player).passOver,
	}, {
		KindInfo: KindInfo{
			Kind: Webhook, Words: "send to the webhook {value}", Format: 2, Passive: true,
			Value: Required, With: Optional, WithIs: Texts,
		},
		begin: (*Player).passOver,
	}, {
		KindInfo: KindInfo{Kind: Notify, Words: "notify {value}", Format: 2, Passive: true, Value: Required},
		begin:    (*Player).passOver,
	}, {
		KindInfo: KindInfo{
			Kind: Classify, Words: "have the model classify {value} as {name}", Format: 2, Passive: true, Model: true,
			Name: Required, Value: Required, Options: Required,
		},
		begin: (*Player).passOver,
	}, {
		KindInfo: KindInfo{
			Kind: PickFields, Words: "have the model pick the fields of {name} from {value}", Format: 2, Passive: true, Model: true,
			Name: Required, Value: Required, With: Required, WithIs: Descriptions,
		},
		begin: (*Player).passOver,
	}}
}
