package act

import "time"

// FileKind says where a file came from.
type FileKind string

// The kinds of file.
const (
	Upload     FileKind = "upload"
	Table      FileKind = "table" // a browser.Table as JSON
	Screenshot FileKind = "screenshot"
	Download   FileKind = "download"
)

// FileInfo describes a file that the hub keeps.
type FileInfo struct {
	ID        string    `json:"id"`
	Kind      FileKind  `json:"kind" enum:"upload,table,screenshot,download"`
	Name      string    `json:"name"`
	MIME      string    `json:"mime"`
	Size      int       `json:"size"`
	CreatedAt time.Time `json:"created_at"`
}

// File is a file with its content.
type File struct {
	FileInfo
	OwnerID string
	Data    []byte
}

// NewFile makes a File with an id of its own.
func NewFile(ownerID string, kind FileKind, name, mime string, data []byte) File {
	info := FileInfo{ID: NewID(), Kind: kind, Name: name, MIME: mime, Size: len(data), CreatedAt: time.Now()}
	return File{FileInfo: info, OwnerID: ownerID, Data: data}
}
