package browser

// Facts are what a careful person would take in before pressing a control. For a field they are those of the button
// that Enter presses. The page only gathers them: the gate judges. The extension of 0.1.0 sends none.
type Facts struct {
	Lang       string   `json:"lang,omitempty" doc:"The language that the page declares there."`
	Says       []string `json:"says,omitempty" nullable:"false" doc:"Its text and its tooltip, where they are not its name."`
	Marks      string   `json:"marks,omitempty" doc:"What its makers call it: ids, classes, icons and handlers."`
	Style      Style    `json:"style,omitempty" enum:"danger,red"`
	Opens      bool     `json:"opens,omitempty" doc:"Its markup says that it opens a dialog or a menu."`
	Toggles    bool     `json:"toggles,omitempty" doc:"It stays pressed, or folds something out."`
	Navigation bool     `json:"navigation,omitempty" doc:"It is among tabs, folders or a site's sections."`
	PartOf     string   `json:"part_of,omitempty" doc:"The type of the one field whose box it shares, as an eye or a cross does."`
	Wordless   bool     `json:"wordless,omitempty" doc:"It shows an icon and no text."`
	Waits      bool     `json:"waits,omitempty" doc:"The field is a select whose choice waits for a button."`

	Declared *Declared `json:"declared,omitempty"`
	Confirm  string    `json:"confirm,omitempty" doc:"The question that an attribute such as data-confirm holds."`
	Prompt   string    `json:"prompt,omitempty" doc:"The question that its own handler passes to confirm()."`

	Dialog  bool   `json:"dialog,omitempty" doc:"It is in a dialog."`
	Answers int    `json:"answers,omitempty" doc:"How many buttons with words that dialog has, this one included."`
	Title   string `json:"title,omitempty" doc:"Of its dialog, or else the page's main heading."`
	Heading string `json:"heading,omitempty" doc:"Of its section."`
	Text    string `json:"text,omitempty" doc:"What stands next to it in its section, or describes it."`

	Row      string      `json:"row,omitempty" doc:"The text of its row or card."`
	Selected []string    `json:"selected,omitempty" nullable:"false" doc:"The first 10 rows that are ticked or selected, if it is in no row."`
	Count    int         `json:"count,omitempty" doc:"How many there are in all."`
	Pickers  []FormField `json:"pickers,omitempty" nullable:"false" doc:"What its form holds in widgets that are no visible fields."`
}

// Style is how a control warns.
type Style string

// The styles.
const (
	StyleDanger Style = "danger" // its markup calls it dangerous
	StyleRed    Style = "red"    // as a brand's colour may also be
)

// Declared is the request that a control's markup says it sends.
type Declared struct {
	Method string  `json:"method"`
	URL    string  `json:"url,omitempty"`
	Fields []Param `json:"fields,omitempty" nullable:"false" doc:"Hidden and chosen ones. A value that is not plain words is given as 1."`
}

// Param is a field as it is sent.
type Param struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}
