package workflow

// Capture names the text beside its Label, or the value or text of its Target.
const Capture Kind = "capture"

func captureKinds() []kindSpec {
	return []kindSpec{{
		KindInfo: KindInfo{
			Kind: Capture, Words: "capture {name}", Format: 2, Passive: true, Name: Required, Label: Optional, Target: Optional,
		},
		begin: (*Player).capture, check: checkCapture, draft: (*drafter).draftCapture,
	}}
}
