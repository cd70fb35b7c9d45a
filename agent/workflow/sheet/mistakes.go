package sheet

import "errand/internal/failure"

func mistake(key, english string) failure.Kind {
	return failure.Define(failure.CodeInvalid, "sheet_"+key, english)
}

// Why a table cannot be read or written, and the words that fill those sentences.
var (
	byTabs            = mistake("by_tabs", "tabs")
	bySemicolons      = mistake("by_semicolons", "semicolons")
	byCommas          = mistake("by_commas", "commas")
	byBars            = mistake("by_bars", "bars")
	openDocument      = mistake("open_document", "an OpenDocument file (.ods)")
	binaryWorkbook    = mistake("binary_workbook", "a binary workbook (.xlsb)")
	numbersFile       = mistake("numbers_file", "a Numbers file")
	emptyTable        = mistake("empty_table", "the table is empty")
	twoHeaders        = mistake("two_headers", "line {first} or line {second} could be the header; remove any title, or name the column {name}")
	wideLine          = mistake("wide_line", "line {line} has {count} cells, and the header on line {header} has {width}; put a cell that holds {separators} in quotation marks")
	longCell          = mistake("long_cell", "a cell of row {line} has more than the {count} characters that a workbook allows; use CSV")
	encryptedWorkbook = mistake("encrypted_workbook", "this workbook is encrypted; save a copy without its password, or copy its cells and paste them")
	oldWorkbook       = mistake("old_workbook", "this is in the format of Excel 97-2003 (.xls); save it as .xlsx or CSV, or copy its cells and paste them")
	damagedWorkbook   = mistake("damaged_workbook", "the workbook is damaged ({detail}); save it as .xlsx or CSV, or copy its cells and paste them")
	otherFormat       = mistake("other_format", "this is {format}; save it as .xlsx or CSV, or copy its cells and paste them")
	otherArchive      = mistake("other_archive", "this archive is no workbook; unpack it, or save it as .xlsx or CSV, or copy its cells and paste them")
	largeWorkbook     = mistake("large_workbook", "the workbook unpacks to more than {megabytes} MB; copy the table into a new one")
	inSheet           = mistake("in_sheet", "sheet {name}, of {names}: {cause}")
	noSheets          = mistake("no_sheets", "the workbook shows no sheet")
	noSuchSheet       = mistake("no_such_sheet", "no sheet is named {name}, only {names}")
	severalSheets     = mistake("several_sheets", "the workbook has {count} sheets; name one")
	wideSheet         = mistake("wide_sheet", "the sheet has {count} columns; remove those that the workflow does not need")
	inCell            = mistake("in_cell", "the cell {cell} {cause}")
	cellError         = mistake("cell_error", "shows the error {error}; correct it")
	notComputed       = mistake("not_computed", "has a formula that was never computed; open the workbook in a spreadsheet, and save it")
	controlInCell     = mistake("control_in_cell", "line {line} holds the control code {code}, which cannot be typed; remove it")
	noSuchEncoding    = mistake("no_such_encoding", "no encoding is called {name}; give a label such as utf-8, windows-1251 or shift_jis")
	wrongEncoding     = mistake("wrong_encoding", "line {line} is not valid {encoding}; name the file's encoding")
	zeroByte          = mistake("zero_byte", "line {line} holds a zero byte when read as {encoding}; name the file's encoding, such as utf-16le, or save the table as CSV")
	controlInText     = mistake("control_in_text", "line {line} holds the control code {code}, which cannot be typed; remove it, or save the table as CSV")
	twoSeparators     = mistake("two_separators", "line {line} can be divided by {first} or by {second}; put the line sep={sign} at the top, or name the columns after the parameters")
	openQuote         = mistake("open_quote", "a quotation mark on line {line} is never closed")
	onlyHeader        = mistake("only_header", "there is no row below the header on line {line}; the first line must name the columns")
	longTable         = mistake("long_table", "a batch takes at most {count} rows; split the table")
	wideTable         = mistake("wide_table", "the table has {count} columns; remove those that the workflow does not need")
	twinColumns       = mistake("twin_columns", "two columns on line {line} are named {name}; rename one")
	unitsLine         = mistake("units_line", "line {line} holds only signs, as a row of units does; remove it")
	totalsLine        = mistake("totals_line", "line {line} begins with {word}, as a row of totals does; remove it, or move it up if it is to be run")
)
