package browser

// Seek lists the controls that a recorded step could mean, each with its Meaning. It does not wait, and changes nothing.
// With no Role it lists none, and only says whether the page is a login page.
type Seek struct {
	Role    string `json:"role,omitempty"`
	Name    string `json:"name,omitempty" doc:"Every control with a name like it is listed. The hub judges them."`
	Shape   string `json:"shape,omitempty" doc:"List the controls of the role that have this shape, whatever their names."`
	Similar bool   `json:"similar,omitempty" doc:"List the controls of any role whose names come closest."`

	Naming int      `json:"naming,omitempty" doc:"That of the Meaning that came with the name. Without it, names are first taken as Errand 0.1.0 gave them."`
	Shows  []string `json:"shows,omitempty" nullable:"false" doc:"Also give the lines that hold these texts, as Errand 0.1.0 read them."`

	Identity *Identity `json:"identity,omitempty" doc:"List the controls of the role, whatever their names, that share its id, its name, its href, or its action and place."`

	// An extension that does not know these two answers without Captured or InRows.
	Value  *ValueAt `json:"value,omitempty" doc:"Also read this value."`
	InRows *InRows  `json:"in_rows,omitempty"`
}

// Meaning is what tells an element from others, beside its role and its name.
type Meaning struct {
	Naming  int               `json:"naming,omitempty" doc:"The edition of the rules that named the element. Errand 0.1.0 gave none."`
	Section string            `json:"section,omitempty" doc:"The heading, legend or label of the part of the page that holds it."`
	Row     []string          `json:"row,omitempty" nullable:"false" doc:"The texts of its row or card, or else those nearest to it."`
	Keys    []string          `json:"keys,omitempty" nullable:"false" doc:"Those of Row that say which row it is. Empty outside a row."`
	Marks   map[string]string `json:"marks,omitempty" doc:"Attributes that may outlast a redesign, such as id and data-testid."`
	Shape   string            `json:"shape,omitempty" doc:"The tags that lead to it, which the items of a list share."`
	Twins   int               `json:"twins,omitempty" doc:"How many other controls have its role and its name."`
	Framed  bool              `json:"framed,omitempty" doc:"It is in a child frame."`
	Page    string            `json:"page,omitempty" doc:"The address of the top frame."`
	Login   bool              `json:"login,omitempty" doc:"Its frame asks for a login."`
	On      *bool             `json:"on,omitempty" doc:"Set for a checkbox, a radio button or a switch."`
	Off     bool              `json:"off,omitempty" doc:"It is disabled."`
	Secret  bool              `json:"secret,omitempty" doc:"It takes a password, a code or card details."`

	Identity *Identity `json:"identity,omitempty"`
	ListRow  *ListRow  `json:"list_row,omitempty" doc:"Given on request."`
}

// Identity is what stays of a control when only its words change.
type Identity struct {
	ID     string `json:"id,omitempty" doc:"Unless it has digits, as generated ones do."`
	Name   string `json:"name,omitempty" doc:"Its name attribute."`
	Href   string `json:"href,omitempty" doc:"A link's address, unless it leads nowhere."`
	Action string `json:"action,omitempty" doc:"Where its form is sent, without the query."`
	Place  int    `json:"place,omitempty" doc:"Its place among the form's visible controls of its role, from 1."`
	Of     int    `json:"of,omitempty" doc:"How many of those the form has."`
}
