package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/term"

	"errand/config"
	"errand/hub/backup"
	"errand/hub/store"
)

// dataFlags name the data that a command works on directly, not through a hub.
type dataFlags struct {
	config.Folder
	config.Storage
}

func (f dataFlags) location() (store.Location, error) {
	dir, err := f.Path()
	return store.Location{Dir: dir, URL: f.Database}, cmp.Or(err, f.CheckDatabase())
}

type backupCommand struct {
	dataFlags
	File       string `arg:"" optional:"" help:"The file to write, a folder for a dated one, or - for standard output. Default: a dated one here."`
	WithoutKey bool   `help:"Leave out the key that opens model keys, secrets and webhooks."`
}

func (c backupCommand) Run(ctx context.Context) error {
	from, err := c.location()
	if err != nil {
		return err
	}
	write := func(out io.Writer) error { return backup.Write(ctx, from, out, !c.WithoutKey) }
	if c.File == "-" {
		if term.IsTerminal(int(os.Stdout.Fd())) {
			return errors.New("a backup is no text; send the output to a file or a program")
		}
		return write(os.Stdout)
	}
	path := cmp.Or(c.File, ".")
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, time.Now().UTC().Format("errand-2006-01-02T150405Z.tar.gz"))
	}
	if err := writeWhole(path, write); err != nil {
		return err
	}
	fmt.Println(path)
	if c.WithoutKey {
		fmt.Fprintf(os.Stderr, "It lacks the key. Keep a copy of %s too, or model keys, secrets and webhooks cannot be restored.\n", filepath.Join(from.Dir, store.KeyFile))
	} else {
		fmt.Fprintln(os.Stderr, "It holds the key to model keys, secrets and webhooks. Keep it as you would a password.")
	}
	return nil
}

// writeWhole makes a new file that only its user can read. It gets its name once it is complete.
func writeWhole(path string, write func(io.Writer) error) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists; name a new file, or a folder", path)
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".errand-backup-")
	if err != nil {
		return fmt.Errorf("write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(file.Name())
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

type restoreCommand struct {
	dataFlags
	File       string `arg:"" help:"The backup, or - for standard input."`
	Replace    bool   `env:"-" help:"Set aside the data that the folder has."`
	KeyFile    string `placeholder:"FILE" help:"The hub's key, for a backup without it. Default: the one in the data folder."`
	WithoutKey bool   `env:"-" help:"Restore even if no key opens the model keys, secrets and webhooks."`
}

func (c restoreCommand) Run(ctx context.Context) error {
	to, err := c.location()
	if err != nil {
		return err
	}
	in := os.Stdin
	if c.File != "-" {
		if in, err = os.Open(c.File); err != nil {
			return err
		}
		defer in.Close()
	}
	restored, err := backup.Restore(ctx, in, to, backup.Options{Replace: c.Replace, KeyFile: c.KeyFile, WithoutKey: c.WithoutKey})
	if restored.SetAside != "" {
		fmt.Printf("What the data folder had is now in %s\n", restored.SetAside)
	}
	if err != nil {
		return err
	}
	fmt.Printf("Restored the backup of %s. Start the hub with `errand serve`.\n", restored.CreatedAt.Local().Format("2 Jan 2006 15:04"))
	if halted := restored.Halted; halted != (store.Halted{}) {
		fmt.Printf("Work that may have been done since does not go on by itself. Tasks ended: %d. Batches paused: %d. Schedules paused: %d.\n",
			halted.Tasks, halted.Batches, halted.Schedules)
	}
	if restored.Unreadable > 0 {
		fmt.Printf("Encrypted values that the key does not open: %d. Enter those model keys, secrets and webhooks again.\n", restored.Unreadable)
	}
	return nil
}

type moveDataCommand struct{ dataFlags }

func (c moveDataCommand) Run(ctx context.Context) error {
	at, err := c.location()
	if err != nil {
		return err
	}
	if at.URL == "" {
		return errors.New("name the PostgreSQL database to move to, with --database")
	}
	rows, err := at.Move(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("Moved %d rows. Start the hub with the same --database and the same data folder, which keeps the key.\n", rows)
	fmt.Printf("The SQLite database is now %s; delete it once all is well.\n", filepath.Join(at.Dir, store.MovedFile))
	return nil
}
