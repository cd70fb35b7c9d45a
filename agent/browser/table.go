package browser

// Extract takes the table or list around Ref, or else the page's main one. With Columns, it takes only one like that.
type Extract struct {
	Ref     int      `json:"ref,omitempty"`
	Columns []string `json:"columns,omitempty" nullable:"false" doc:"It must have half of them."`
	Shape   string   `json:"shape,omitempty" doc:"It must have this one."`
	Title   string   `json:"title,omitempty" doc:"Of several like that, take the one with this name."`
	Page    int      `json:"page,omitempty" doc:"The page that the hub has turned to, for a pager that does not mark it."`
	Sweep   bool     `json:"sweep,omitempty" doc:"Scroll through a list that draws only what is in view, and back."`
	Patient bool     `json:"patient,omitempty" doc:"Give such a list longer to add rows at its end."`
	Link    bool     `json:"link,omitempty" doc:"Add a column named link, with the address that each row leads to, if any has one."`
	InRows  *InRows  `json:"in_rows,omitempty" doc:"Take the list that gave the ListRow of Ref."`
}

// Table is extracted data, whole, however little of it fits the text.
type Table struct {
	Name    string     `json:"name"`
	Columns []string   `json:"columns" nullable:"false"`
	Rows    [][]string `json:"rows" nullable:"false"`

	Shape        string   `json:"shape,omitempty" doc:"The markup around a list that has no headings to know it by."`
	Keys         []string `json:"keys,omitempty" nullable:"false" doc:"For each column of such a list, its place in an item."`
	IDs          []string `json:"ids,omitempty" nullable:"false" doc:"For each row, its link or its record's id, if all differ."`
	Omitted      int      `json:"omitted,omitempty" doc:"How many rows the page has beyond the limit of one extraction."`
	Total        int      `json:"total,omitempty" doc:"How many rows the page says that the whole list has."`
	FailedStatus int      `json:"failed_status,omitempty" doc:"Of a table with no rows: the error status with which the site answered a request for data."`
	Swept        bool     `json:"swept,omitempty" doc:"It draws only what is in view, and was scrolled through."`
	Partial      bool     `json:"partial,omitempty" doc:"That did not reach every row or column."`
}

// Pager is how a table goes on beyond what its page shows. Its zero value is that of a table which is all there.
type Pager struct {
	Page     int      `json:"page,omitempty" doc:"The page that is shown, from 1, if that can be told."`
	Pages    int      `json:"pages,omitempty" doc:"There are at least so many."`
	Back     *Control `json:"back,omitempty" doc:"Leads to the first page, or towards it."`
	Next     *Control `json:"next,omitempty" doc:"Leads to the next page, or adds rows."`
	Doubtful bool     `json:"doubtful,omitempty" doc:"Only their words speak for these, so they could be those of a form in several steps."`
	LastRow  int      `json:"last_row,omitempty" doc:"The ref of the last row, where there is no pager and scrolling may bring more."`
	Loading  bool     `json:"loading,omitempty" doc:"A request that began with the last action has no answer yet."`
	Menu     bool     `json:"menu,omitempty" doc:"The table is the site's navigation."`
}
