package browser

// ValueAt names a value on the page in one way.
type ValueAt struct {
	Label string `json:"label,omitempty" doc:"The whole label beside it."`
	Place string `json:"place,omitempty" doc:"A CSS selector that the picker made."`
	Ref   int    `json:"ref,omitempty"`
}

// Captured answers a ValueAt.
type Captured struct {
	Texts   []string `json:"texts" nullable:"false" doc:"Each different value that could be meant."`
	Secret  bool     `json:"secret,omitempty" doc:"One is a password or the like, and is left out."`
	Pending bool     `json:"pending,omitempty" doc:"One only says that it is being loaded."`
}

// InRows has a Seek give each control the ListRow that it is in. With no name and no shape, it lists those of the role
// that are in one. The role "row" lists the rows themselves.
type InRows struct {
	Shapes []string `json:"shapes,omitempty" nullable:"false" doc:"Of the lists without headings that are likely to be meant."`
}

// ListRow is a row as an extraction reads it, with its link.
type ListRow struct {
	List    int      `json:"list" doc:"Tells the lists of one frame apart."`
	Number  int      `json:"number" doc:"Its place in the list, from 0."`
	Columns []string `json:"columns" nullable:"false"`
	Cells   []string `json:"cells" nullable:"false"`
}
