package browser

// Inspect asks about a tab for the gate. It changes nothing, and works while a dialog is open. The result's Page is
// that tab's, and is absent if there is no such tab.
type Inspect struct {
	Tab     int  `json:"tab,omitempty" doc:"As in OnTab."`
	Content bool `json:"content,omitempty" doc:"Also give the text and the links of every frame."`
}

// Inspection answers an Inspect. It is for the gate alone, and is never stored.
type Inspection struct {
	Own    bool     `json:"own,omitempty" doc:"The session opened the tab."`
	Dialog string   `json:"dialog,omitempty" doc:"The question of an open confirm or prompt."`
	Text   string   `json:"text,omitempty" doc:"What is drawn as text, with the values of unmasked fields."`
	Links  []string `json:"links,omitempty" nullable:"false"`
}

// Setting is what surrounds an element, and decides what acting on it does.
type Setting struct {
	Reaches string     `json:"reaches,omitempty" doc:"The name of another control that a click lands on: one around the element, or in its middle."`
	Submits bool       `json:"submits,omitempty" doc:"A click submits the form."`
	Field   *FormField `json:"field,omitempty" doc:"The field that the element is, labels or wraps."`
	Form    *Form      `json:"form,omitempty"`
	Facts   *Facts     `json:"facts,omitempty"`
}

// Form is an element's form, or the nearest group of fields where the page uses none.
type Form struct {
	Action string      `json:"action,omitempty" doc:"Where it is sent. Absent for a group."`
	Button string      `json:"button,omitempty" doc:"The name of the button that Enter presses."`
	Fields []FormField `json:"fields" nullable:"false" doc:"The visible ones."`
}

// FormField is a field of a Form.
type FormField struct {
	Name         string `json:"name"`
	Key          string `json:"key,omitempty" doc:"Its name and id attributes."`
	Type         string `json:"type" doc:"An input's type, or select, textarea, editor or frame."`
	Autocomplete string `json:"autocomplete,omitempty"`
	Value        string `json:"value,omitempty" doc:"Dots, for a password or card details."`
}
