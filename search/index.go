package search

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"
	bleveindex "github.com/blevesearch/bleve_index_api"
)

const (
	indexFormat = 2
	sealName    = "seal"

	textField  = "text"
	labelField = "label" // what a filter asks for
)

// index is Bleve's inverted index. Every term starts with its owner's id, so that a person's search neither reads
// another's postings nor is ranked by their words.
type index struct {
	dir   string
	bleve *scorch.Scorch
	queue *bleveindex.AnalysisQueue
}

// openIndex starts an empty index unless the folder is just as close left it. Bleve maps its files into memory
// unchecked, so a damaged one would crash the hub rather than fail.
func openIndex(dir string) (*index, error) {
	sealed, _ := os.ReadFile(filepath.Join(dir, sealName))
	if seal, err := sealOf(dir); err == nil && seal == string(sealed) && os.Remove(filepath.Join(dir, sealName)) == nil {
		if x, err := startBleve(dir); err == nil {
			return x, nil
		}
	}
	if err := os.RemoveAll(dir); err != nil {
		return nil, err
	}
	return startBleve(dir)
}

func startBleve(dir string) (*index, error) {
	x := &index{dir: dir, queue: bleveindex.NewAnalysisQueue(1)}
	opened, err := scorch.NewScorch(scorch.Name, map[string]any{
		"path": dir, "bolt_timeout": "1s",
		"unsafe_batch":           true, // the rows are durable, so a write need not wait for the index's disk
		"scorchPersisterOptions": map[string]any{"PersisterNapTimeMSec": 500, "PersisterNapUnderNumFiles": 1000},
	}, x.queue)
	if err == nil {
		x.bleve, err = opened.(*scorch.Scorch), opened.Open()
	}
	if err != nil {
		x.queue.Close()
		return nil, err
	}
	return x, nil
}

func (x *index) close() error {
	defer x.queue.Close()
	if err := x.bleve.Close(); err != nil {
		return err
	}
	seal, err := sealOf(x.dir)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(x.dir, sealName), []byte(seal), 0o600)
}

func sealOf(dir string) (string, error) {
	sum := crc32.NewIEEE()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == sealName {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		_, err = io.Copy(sum, io.MultiReader(strings.NewReader(entry.Name()), file))
		return errors.Join(err, file.Close())
	})
	return fmt.Sprintf("format %d, checksum %08x\n", indexFormat, sum.Sum32()), err
}

// documentID has the revision in it, so that comparing ids shows what is stale.
func documentID(id string, revision int) string { return id + "/" + strconv.Itoa(revision) }

func memoryID(documentID string) string {
	id, _, _ := strings.Cut(documentID, "/")
	return id
}

func (m Memory) documentID() string { return documentID(m.ID, m.Revision) }

func owned(ownerID, term string) []byte { return []byte(ownerID + " " + term) }

// labels are all of a filter's conditions. The first, which every memory has, counts the owner's.
func (f Filter) labels() []string {
	labels := []string{""}
	if f.Type != "" {
		labels = append(labels, "type "+string(f.Type))
	}
	if f.Site != "" {
		labels = append(labels, "site "+f.Site)
	}
	return labels
}

// labels are the conditions that a memory meets.
func (m Memory) labels() []string {
	labels := Filter{Type: m.Type}.labels()
	for _, site := range m.Sites {
		for more := true; more; _, site, more = strings.Cut(site, ".") {
			labels = append(labels, "site "+site)
		}
	}
	return labels
}

// analysed hands Bleve terms that are ready.
type analysed analysis.TokenStream

func (a analysed) Analyze([]byte) analysis.TokenStream { return analysis.TokenStream(a) }

// Searched is all of a memory that a search looks at.
func (m Memory) Searched() string { return m.Title + "\n" + m.Text + "\n" + strings.Join(m.Sites, " ") }

func (m Memory) document() *document.Document {
	var text, labels analysed
	for t := range tokens(m.Searched()) {
		text = append(text, &analysis.Token{Term: owned(m.OwnerID, t.term)})
	}
	for _, label := range m.labels() {
		labels = append(labels, &analysis.Token{Term: owned(m.OwnerID, label)})
	}
	return document.NewDocument(m.documentID()).
		AddField(document.NewTextFieldCustom(textField, nil, nil, bleveindex.IndexField, text)).
		AddField(document.NewTextFieldCustom(labelField, nil, nil, bleveindex.IndexField, labels))
}

func (x *index) change(added []Memory, removedDocumentIDs []string) error {
	batch := bleveindex.NewBatch()
	for _, id := range removedDocumentIDs {
		batch.Delete(id)
	}
	for _, memory := range added {
		batch.Update(memory.document())
	}
	return x.bleve.Batch(batch)
}

func (x *index) documentIDs() (map[string]bool, error) {
	reader, err := x.bleve.Reader()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	all, err := reader.DocIDReaderAll()
	if err != nil {
		return nil, err
	}
	defer all.Close()
	ids := map[string]bool{}
	for {
		number, err := all.Next()
		if number == nil || err != nil {
			return ids, err
		}
		id, err := reader.ExternalID(number)
		if err != nil {
			return nil, err
		}
		ids[id] = true
	}
}

// compact rewrites the files without what was deleted, which Bleve otherwise only marks.
func (x *index) compact(ctx context.Context) error {
	return x.bleve.ForceMerge(ctx, nil)
}
