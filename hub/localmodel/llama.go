package localmodel

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"errand/agent/tasks"
	"errand/internal/failure"
)

const (
	llamaName = "llama.cpp"
	loopback  = "127.0.0.1"

	pollPause = 200 * time.Millisecond
	// startSilence is how long llama-server may neither download nor be ready.
	startSilence = 15 * time.Minute
)

var (
	llamaEnded   = failure.Define("download", "download_llama_ended", "llama-server ended before the model was ready. It said: “{said}”")
	llamaStalled = failure.Define("download", "download_llama_stalled",
		"llama-server has made no progress for {duration}. Check the network, or choose a smaller model.")
)

// program returns the path of llama-server, or "". A hub that starts at login lacks Homebrew's folders on its PATH.
func (s *Supplier) program() string {
	candidates := []string{s.config.Program}
	switch s.config.Program {
	case "off":
		return ""
	case "":
		candidates = []string{"llama-server", "/opt/homebrew/bin/llama-server", "/usr/local/bin/llama-server", "/home/linuxbrew/.linuxbrew/bin/llama-server"}
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	return ""
}

// modelIn names the model in a GGUF file. A whole path cannot be taken for a flag or a repository.
func modelIn(path string) (string, error) {
	if info, err := os.Stat(path); !filepath.IsAbs(path) || err != nil || !info.Mode().IsRegular() {
		return "", ErrNotGGUF
	}
	file, err := os.Open(path)
	if err != nil {
		return "", ErrNotGGUF
	}
	defer file.Close()
	magic := make([]byte, 4)
	if _, err := io.ReadFull(file, magic); err != nil || string(magic) != "GGUF" {
		return "", ErrNotGGUF
	}
	return strings.TrimSuffix(filepath.Base(path), ".gguf"), nil
}

// serving starts llama-server on a file or a repository, and adds its backend once it answers.
func (s *Supplier) serving(model string, source build) getter {
	return func(ctx context.Context, report progress) (tasks.Backend, error) {
		if known, found, err := s.stored(ctx, func(b tasks.Backend) bool { return b.ServedFrom == source.Name }); found || err != nil {
			return known, err
		}
		backend := tasks.NewBackend()
		// Without a key, any web page could use it.
		backend.Name, backend.Model, backend.ServedFrom, backend.APIKey = llamaName, model, source.Name, rand.Text()
		var err error
		if backend.URL, err = freeAddress("0"); err != nil {
			return backend, err
		}
		started := s.start(backend, true)
		err = s.await(ctx, started, func(bytes int64) { report(bytes, source.bytes()) })
		s.tending.Lock()
		defer s.tending.Unlock()
		if err == nil {
			err = s.config.Store.AddBackend(ctx, &backend)
		}
		if err != nil {
			started.stop()
			return backend, err
		}
		s.children[backend.ID] = started
		return backend, nil
	}
}

// await follows a download by the size of its folder, since llama-server tells nothing until it is ready.
func (s *Supplier) await(ctx context.Context, started *child, report func(bytes int64)) error {
	health := strings.TrimSuffix(started.backend.URL, "/v1") + "/health"
	size, grown := int64(0), time.Now()
	for !look(ctx, health, &struct{}{}) {
		if now := sizeOf(s.cacheOf(started.backend)); now != size {
			size, grown = now, time.Now()
			report(size)
		}
		if time.Since(grown) > startSilence {
			return llamaStalled.New("duration", startSilence)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case said := <-started.failures:
			return llamaEnded.New("said", said)
		case <-time.After(pollPause):
		}
	}
	return nil
}

// cacheOf is the folder for what llama-server downloads for a backend.
func (s *Supplier) cacheOf(backend tasks.Backend) string {
	return filepath.Join(s.config.Folder, strings.NewReplacer("/", "-", ":", "-", `\`, "-").Replace(backend.ServedFrom))
}

func sizeOf(folder string) (bytes int64) {
	_ = filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error { // files come and go meanwhile
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				bytes += info.Size()
			}
		}
		return nil
	})
	return bytes
}

// freeAddress returns the address of an API on a loopback port, if that is free. Port 0 is any.
func freeAddress(port string) (string, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, port))
	if err != nil {
		return "", fmt.Errorf("find a port for llama-server: %w", err)
	}
	return "http://" + listener.Addr().String() + "/v1", listener.Close()
}

func portOf(backend tasks.Backend) string {
	address, err := url.Parse(backend.URL)
	if err != nil {
		return ""
	}
	return address.Port()
}

// Tend starts a child for each backend that the hub serves, and stops those whose backend is gone or has changed.
func (s *Supplier) Tend() {
	s.tending.Lock()
	defer s.tending.Unlock()
	backends, err := s.config.Store.Backends(s.life)
	if err != nil {
		slog.Error("the backends that the hub serves could not be read", "error", err)
		return
	}
	served := map[string]tasks.Backend{}
	for _, backend := range backends {
		if backend.ServedFrom != "" {
			served[backend.ID] = backend
		}
	}
	for id, running := range s.children {
		if now := served[id]; now.URL != running.backend.URL || now.APIKey != running.backend.APIKey {
			running.stop()
			delete(s.children, id)
		}
	}
	for id, backend := range served {
		if s.children[id] != nil {
			continue
		}
		if backend, err = s.withFreePort(backend); err != nil {
			slog.Error("llama-server was not started", "backend", id, "error", err)
			continue
		}
		s.children[id] = s.start(backend, sizeOf(s.cacheOf(backend)) == 0)
	}
}

// withFreePort moves a backend whose port another program has taken, which must not be sent its prompts.
func (s *Supplier) withFreePort(backend tasks.Backend) (tasks.Backend, error) {
	if address, _ := freeAddress(portOf(backend)); address == backend.URL {
		return backend, nil
	}
	return s.config.Store.ChangeBackend(s.life, backend.ID, func(stored *tasks.Backend) (err error) {
		stored.URL, err = freeAddress("0")
		return err
	})
}
