package search

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"
	bleveindex "github.com/blevesearch/bleve_index_api"
)

const (
	indexFormat = 4
	sealName    = "seal"

	textField   = "text"
	commonField = "common" // stop words, kept apart so that they do not count towards a text's length
	labelField  = "label"  // what a filter asks for
)

// index is a Bleve index. Every term starts with its owner's id, so that a person's search neither reads
// another's postings nor is ranked by their words.
type index struct {
	dir   string
	bleve *scorch.Scorch
	queue *bleveindex.AnalysisQueue
}

// openIndex starts an empty index unless the folder is just as close left it, with the same mark. Bleve maps its files
// into memory unchecked, so a damaged one would crash the hub rather than fail.
func openIndex(dir, mark string, options map[string]any) (x *index, kept bool, err error) {
	sealed, _ := os.ReadFile(filepath.Join(dir, sealName))
	if seal, err := sealOf(dir, mark); err == nil && seal == string(sealed) && os.Remove(filepath.Join(dir, sealName)) == nil {
		if x, err := startBleve(dir, options); err == nil {
			return x, true, nil
		}
	}
	if err := os.RemoveAll(dir); err != nil {
		return nil, false, err
	}
	x, err = startBleve(dir, options)
	return x, false, err
}

func startBleve(dir string, options map[string]any) (*index, error) {
	x := &index{dir: dir, queue: bleveindex.NewAnalysisQueue(1)}
	config := map[string]any{
		"path": dir, "bolt_timeout": "1s",
		"unsafe_batch": true, // the rows are durable, so a write need not wait for the index's disk
	}
	maps.Copy(config, options)
	opened, err := scorch.NewScorch(scorch.Name, config, x.queue)
	if err == nil {
		x.bleve, err = opened.(*scorch.Scorch), opened.Open()
	}
	if err != nil {
		x.queue.Close()
		return nil, err
	}
	return x, nil
}

// close seals the folder with a mark that says which rows it holds.
func (x *index) close(mark string) error {
	defer x.queue.Close()
	if err := x.bleve.Close(); err != nil {
		return err
	}
	seal, err := sealOf(x.dir, mark)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(x.dir, sealName), []byte(seal), 0o600)
}

// persist waits until all changes are on the disk. Bleve drops those that are not when it closes.
func (x *index) persist(ctx context.Context) error {
	persisted := make(chan error, 1)
	batch := bleveindex.NewBatch()
	batch.SetPersistedCallback(func(err error) { persisted <- err })
	if err := x.bleve.Batch(batch); err != nil {
		return err
	}
	select {
	case err := <-persisted:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func sealOf(dir, mark string) (string, error) {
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
	return fmt.Sprintf("format %d, checksum %08x\n%s", indexFormat, sum.Sum32(), mark), err
}

func owned(ownerID, term string) string { return ownerID + " " + term }

// analysed hands Bleve terms that are ready.
type analysed analysis.TokenStream

func (a analysed) Analyze([]byte) analysis.TokenStream { return analysis.TokenStream(a) }

// newDocument takes the terms of each field.
func newDocument(id, ownerID string, fields map[string][]string) *document.Document {
	doc := document.NewDocument(id)
	for name, terms := range fields {
		stream := make(analysed, len(terms))
		for i, term := range terms {
			stream[i] = &analysis.Token{Term: []byte(owned(ownerID, term))}
		}
		doc.AddField(document.NewTextFieldCustom(name, nil, nil, bleveindex.IndexField, stream))
	}
	return doc
}

func (x *index) change(added []*document.Document, removedIDs []string) error {
	batch := bleveindex.NewBatch()
	for _, id := range removedIDs {
		batch.Delete(id)
	}
	for _, doc := range added {
		batch.Update(doc)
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
