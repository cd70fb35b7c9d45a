package localmodel

import (
	_ "embed"
	"encoding/json"
	"slices"
)

const (
	gigabyte       = 1e9
	maxRecommended = 3
	// usableShare is how much of its nominal memory a machine reports, at least.
	usableShare = 0.9
)

// entry is a model of the catalogue. MemoryGB leaves room for the system and a browser.
type entry struct {
	ID, Name         string
	MemoryGB         float64 `json:"memory_gb"`
	Measured         bool
	Ollama, LlamaCpp build
}

// build is a model as one runner knows it.
type build struct {
	Name string
	GB   float64
}

//go:embed catalogue.json
var catalogueJSON []byte

// catalogue starts with the strongest model.
var catalogue = func() (entries []entry) {
	if err := json.Unmarshal(catalogueJSON, &entries); err != nil {
		panic("localmodel: catalogue.json: " + err.Error())
	}
	return entries
}()

// Recommendation is a model that suits this machine.
type Recommendation struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Bytes    int64  `json:"bytes" doc:"About how large its download is."`
	Measured bool   `json:"measured" doc:"The project has scored it on browser tasks."`
}

func (e entry) buildFor(runner Runner) build {
	if runner == LlamaServer {
		return e.LlamaCpp
	}
	return e.Ollama
}

func (b build) bytes() int64 { return int64(b.GB * gigabyte) }

// recommend returns the strongest few models that fit in the memory, or else the smallest.
func recommend(memory uint64, runner Runner) (models []Recommendation) {
	first := slices.IndexFunc(catalogue, func(e entry) bool { return e.MemoryGB*gigabyte*usableShare <= float64(memory) })
	if first < 0 {
		first = len(catalogue) - 1
	}
	for _, e := range catalogue[first:min(first+maxRecommended, len(catalogue))] {
		models = append(models, Recommendation{ID: e.ID, Name: e.Name, Bytes: e.buildFor(runner).bytes(), Measured: e.Measured})
	}
	return models
}

// InstallCommand installs a runner, when the user types it. The hub never runs it.
type InstallCommand struct {
	Name    string `json:"name"`
	Command string `json:"command"`
}

func installCommands(system string) []InstallCommand {
	if system == "windows" {
		return []InstallCommand{{ollamaName, "irm https://ollama.com/install.ps1 | iex"}, {llamaName, "winget install llama.cpp"}}
	}
	return []InstallCommand{{ollamaName, "curl -fsSL https://ollama.com/install.sh | sh"}, {llamaName, "brew install llama.cpp"}}
}
