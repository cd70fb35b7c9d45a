package store

import (
	"fmt"
	"slices"
	"strings"

	"gorm.io/gorm"
)

// The bounds of one INSERT of a copy.
const (
	valuesAtOnce = 500
	bytesAtOnce  = 4 << 20
)

type table struct {
	name    string
	columns []column
	serial  bool // its primary key counts up
}

type column struct {
	Name, Type string
	Primary    bool
}

func (t table) columnList() string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = `"` + c.Name + `"`
	}
	return strings.Join(names, ", ")
}

func isSQLite(db *gorm.DB) bool { return db.Name() == "sqlite" }

// tablesOf lists a SQLite database's tables, each after those that it refers to.
func tablesOf(db *gorm.DB) (tables []table, err error) {
	var names, seen []string
	var visit func(name string) error
	visit = func(name string) error {
		if slices.Contains(seen, name) {
			return nil
		}
		seen = append(seen, name)
		var parents []string
		if err := db.Raw(`SELECT "table" FROM pragma_foreign_key_list(?)`, name).Scan(&parents).Error; err != nil {
			return err
		}
		for _, parent := range parents {
			if err := visit(parent); err != nil {
				return err
			}
		}
		t := table{name: name}
		if err := db.Raw(`SELECT name, type, pk > 0 AS "primary" FROM pragma_table_info(?)`, name).Scan(&t.columns).Error; err != nil {
			return err
		}
		err := db.Raw("SELECT instr(sql, 'AUTOINCREMENT') > 0 FROM sqlite_schema WHERE name = ?", name).Scan(&t.serial).Error
		tables = append(tables, t)
		return err
	}
	err = db.Raw("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'goose_db_version' ORDER BY name").Scan(&names).Error
	for i := 0; i < len(names) && err == nil; i++ {
		err = visit(names[i])
	}
	return tables, err
}

// copyRows copies between a SQLite and a PostgreSQL database of one format, in either direction. It learns the tables
// from the SQLite one, so a new table needs no code here.
func copyRows(from, to *gorm.DB) (total int, err error) {
	described := to
	if isSQLite(from) {
		described = from
	}
	tables, err := tablesOf(described)
	if err != nil {
		return 0, err
	}
	for _, t := range tables {
		rows, err := t.copy(from, to)
		if err == nil && t.serial {
			err = t.copySerial(from, to)
		}
		if err != nil {
			return 0, fmt.Errorf("table %s: %w", t.name, err)
		}
		total += rows
	}
	return total, nil
}

func (t table) copy(from, to *gorm.DB) (copied int, err error) {
	rows, err := from.Raw(fmt.Sprintf(`SELECT %s FROM "%s"`, t.columnList(), t.name)).Rows()
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	var waiting []any
	size := 0
	for rows.Next() {
		values, cells := make([]any, len(t.columns)), make([]any, len(t.columns))
		for i := range values {
			cells[i] = &values[i]
		}
		if err := rows.Scan(cells...); err != nil {
			return 0, err
		}
		for i, value := range values {
			switch value := value.(type) {
			case string:
				size += len(value)
			case []byte:
				size += len(value)
			case int64:
				if t.columns[i].Type == "BOOLEAN" {
					values[i] = value != 0
				}
			}
		}
		copied++
		waiting = append(waiting, values...)
		if len(waiting) >= valuesAtOnce || size >= bytesAtOnce {
			if err := t.insert(to, waiting); err != nil {
				return 0, err
			}
			waiting, size = nil, 0
		}
	}
	if err := rows.Err(); err != nil || len(waiting) == 0 {
		return copied, err
	}
	return copied, t.insert(to, waiting)
}

// insert goes past GORM, which would take bytes after a bracket for a list.
func (t table) insert(db *gorm.DB, values []any) error {
	marks := make([]string, len(values))
	for i := range marks {
		marks[i] = "?"
		if !isSQLite(db) {
			marks[i] = fmt.Sprintf("$%d", i+1)
		}
	}
	var rows []string
	for row := range slices.Chunk(marks, len(t.columns)) {
		rows = append(rows, "("+strings.Join(row, ", ")+")")
	}
	statement := fmt.Sprintf(`INSERT INTO "%s" (%s) VALUES %s`, t.name, t.columnList(), strings.Join(rows, ", "))
	_, err := db.Statement.ConnPool.ExecContext(db.Statement.Context, statement, values...)
	return err
}

// copySerial has the copy count on from where the original stands, which may be beyond its last row.
func (t table) copySerial(from, to *gorm.DB) error {
	key := t.columns[slices.IndexFunc(t.columns, func(c column) bool { return c.Primary })].Name
	var last int64
	if !isSQLite(from) {
		err := from.Raw("SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence(?, ?)::regclass), 0)", t.name, key).Scan(&last).Error
		if err != nil {
			return err
		}
		return raiseSerial(to, t.name, last)
	}
	if err := from.Raw("SELECT seq FROM sqlite_sequence WHERE name = ?", t.name).Scan(&last).Error; err != nil || last == 0 {
		return err
	}
	return to.Exec("SELECT setval(pg_get_serial_sequence(?, ?), ?)", t.name, key, last).Error
}

// raiseSerial makes a SQLite table's next keys greater than a number.
func raiseSerial(db *gorm.DB, table string, last int64) error {
	raised := db.Exec("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", last, table)
	if raised.Error != nil || raised.RowsAffected > 0 {
		return raised.Error
	}
	return db.Exec("INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)", table, last).Error
}
