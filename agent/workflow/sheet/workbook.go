package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/richardlehane/mscfb"
	"github.com/xuri/excelize/v2"

	"errand/internal/failure"
)

const (
	zipMark      = "PK\x03\x04"
	compoundMark = "\xD0\xCF\x11\xE0"
	linksPart    = "xl/_rels/workbook.xml.rels"

	maxUnzipped = 40 << 20
	maxSheets   = 200
	// shortDate stands for the one format that each computer shows in its own way, and has no day that looks like a month.
	shortDate = "yyyy-mm-dd"
)

// otherArchives are known by a part that they hold.
var otherArchives = map[string]failure.Kind{
	"content.xml":        openDocument,
	"xl/workbook.bin":    binaryWorkbook,
	"Index/Document.iwa": numbersFile,
}

// whyNotCompound names a file in the container that Office used before 2007, and still uses to encrypt.
func whyNotCompound(data []byte) error {
	container, err := mscfb.New(bytes.NewReader(data))
	encrypted := func(part *mscfb.File) bool { return part.Name == "EncryptedPackage" }
	if err == nil && slices.ContainsFunc(container.File, encrypted) {
		return encryptedWorkbook.New()
	}
	return oldWorkbook.New()
}

func damaged(cause error) error {
	return damagedWorkbook.New("detail", cause)
}

func openArchive(data []byte) (*zip.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	var size uint64
	for _, part := range archive.File {
		if other, known := otherArchives[part.Name]; known {
			return nil, otherFormat.New("format", other.New())
		}
		size += min(part.UncompressedSize64, maxUnzipped+1)
	}
	if _, err := fs.Stat(archive, linksPart); err != nil {
		return nil, otherArchive.New()
	}
	if size > maxUnzipped {
		return nil, largeWorkbook.New("megabytes", maxUnzipped>>20)
	}
	return archive, nil
}

type workbook struct {
	*excelize.File
	parts fs.FS
}

func readWorkbook(data []byte, params []string, name string) (Sheet, error) {
	archive, err := openArchive(data)
	if err != nil {
		return Sheet{}, err
	}
	// With both limits alike, nothing is unpacked to the disk.
	options := excelize.Options{UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: maxUnzipped, ShortDatePattern: shortDate}
	file, err := excelize.OpenReader(bytes.NewReader(data), options)
	if err != nil {
		return Sheet{}, damaged(err)
	}
	defer file.Close()
	book := workbook{file, archive}
	book.keepDigits()
	shown := book.shownSheets()
	name, err = book.choose(shown, name, params)
	if err != nil {
		return Sheet{Sheets: shown}, err
	}
	table, err := book.table(name, params)
	if err != nil && len(shown) > 1 {
		err = inSheet.New("name", failure.Quoted(name), "names", fmt.Sprintf("%q", shown), "cause", err)
	}
	table.Sheet = name
	table.Sheets = shown
	return table, err
}

// keepDigits takes the format off numbers that have none of their own. A spreadsheet fits those to the column's width,
// which would make 3.519E+11 of a telephone number.
func (b workbook) keepDigits() {
	if b.Styles.CellXfs == nil {
		return
	}
	general := map[int]bool{0: true, textFormat: true}
	if custom := b.Styles.NumFmts; custom != nil {
		for _, format := range custom.NumFmt {
			general[format.NumFmtID] = strings.EqualFold(format.FormatCode, "General")
		}
	}
	for i, style := range b.Styles.CellXfs.Xf {
		if style.NumFmtID == nil || general[*style.NumFmtID] {
			b.Styles.CellXfs.Xf[i].NumFmtID = new(-1)
		}
	}
}

func (b workbook) shownSheets() (names []string) {
	for _, sheet := range b.WorkBook.Sheets.Sheet {
		if sheet.State == "" || sheet.State == "visible" {
			names = append(names, sheet.Name)
		}
	}
	return names
}

// choose takes the wanted sheet, or else the one with the best header. Of equals it takes the one that was in front.
func (b workbook) choose(shown []string, wanted string, params []string) (string, error) {
	at := slices.IndexFunc(shown, func(name string) bool { return strings.EqualFold(name, wanted) })
	switch {
	case len(shown) == 0:
		return "", noSheets.New()
	case at >= 0:
		return shown[at], nil
	case wanted != "":
		return "", noSuchSheet.New("name", failure.Quoted(wanted), "names", fmt.Sprintf("%q", shown))
	case len(shown) > maxSheets:
		return "", severalSheets.New("count", len(shown))
	}
	front := b.GetSheetName(b.GetActiveSheetIndex())
	best, bestRank := "", -1
	for _, name := range shown {
		top, _, _ := b.lines(name, maxTitleLines) // a fault is told if the sheet is chosen
		r := reading{lines: top}
		r.findHeader(params)
		if rank := r.rank(); rank > bestRank || rank == bestRank && name == front {
			best, bestRank = name, rank
		}
	}
	return best, nil
}
