package sheet

import (
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"errand/internal/failure"
)

// marks are what the library's stream of rows does not tell. Its other reader would, but that one makes room for every
// blank cell, which a small file can use to fill the memory.
type marks struct {
	merged []span
	faults []fault
}

// span is a cell that is merged with those below it. Columns count from 0, and rows from 1.
type span struct{ column, first, last int }

type fault struct {
	cell  string
	cause *failure.Failure
}

type storedCell struct {
	Name    string    `xml:"r,attr"`
	Type    string    `xml:"t,attr"`
	Formula *struct{} `xml:"f"`
	Value   string    `xml:"v"`
}

// marksOf also fails for broken XML, which the library takes for the sheet's end.
func (b workbook) marksOf(name string) (found marks, err error) {
	part, err := b.openSheet(name)
	if err != nil {
		return found, err
	}
	defer part.Close()
	decoder := xml.NewDecoder(part)
	decoder.CharsetReader = b.CharsetReader
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return found, nil
		}
		if start, is := token.(xml.StartElement); is {
			err = found.note(decoder, start)
		}
		if err != nil {
			return found, err
		}
	}
}

func (m *marks) note(decoder *xml.Decoder, start xml.StartElement) error {
	switch start.Name.Local {
	case "c":
		var cell storedCell
		err := decoder.DecodeElement(&cell, &start)
		m.noteCell(cell)
		return err
	case "mergeCell":
		var merge struct {
			Area string `xml:"ref,attr"`
		}
		err := decoder.DecodeElement(&merge, &start)
		m.noteMerge(merge.Area)
		return err
	}
	return nil
}

func (m *marks) noteCell(cell storedCell) {
	switch {
	case cell.Type == "e":
		m.faults = append(m.faults, fault{cell.Name, cellError.New("error", cell.Value)})
	case cell.Formula != nil && cell.Value == "" && cell.Type != "str":
		m.faults = append(m.faults, fault{cell.Name, notComputed.New()})
	}
}

func (m *marks) noteMerge(area string) {
	from, to, _ := strings.Cut(area, ":")
	column, first, fromErr := excelize.CellNameToCoordinates(from)
	_, last, toErr := excelize.CellNameToCoordinates(to)
	if fromErr == nil && toErr == nil && last > first {
		m.merged = append(m.merged, span{column - 1, first, last})
	}
}

func (b workbook) openSheet(name string) (fs.File, error) {
	data, err := fs.ReadFile(b.parts, linksPart)
	if err != nil {
		return nil, err
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := xml.Unmarshal(data, &links); err != nil {
		return nil, err
	}
	index, err := b.GetSheetIndex(name)
	if err != nil {
		return nil, err
	}
	for _, link := range links.All {
		if link.ID != b.WorkBook.Sheets.Sheet[index].ID {
			continue
		}
		if fromRoot, is := strings.CutPrefix(link.Target, "/"); is {
			return b.parts.Open(fromRoot)
		}
		return b.parts.Open(path.Join("xl", link.Target))
	}
	return nil, fs.ErrNotExist
}
