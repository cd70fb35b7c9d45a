package llm

import (
	"slices"
	"strings"
)

// The ids of the presets whose servers need care.
const (
	ollama     = "ollama"
	llamaCpp   = "llamacpp"
	lmStudio   = "lmstudio"
	vLLM       = "vllm"
	openRouter = "openrouter"
	gemini     = "gemini"
	groq       = "groq"
	together   = "together"
	openAI     = "openai"
	anthropic  = "anthropic"
)

var presets = []Preset{
	{ID: ollama, Name: "Ollama", URL: "http://localhost:11434/v1", Local: true},
	{ID: llamaCpp, Name: "llama.cpp", URL: "http://localhost:8080/v1", Local: true},
	{ID: lmStudio, Name: "LM Studio", URL: "http://localhost:1234/v1", Local: true},
	{ID: vLLM, Name: "vLLM", URL: "http://localhost:8000/v1", Local: true},
	{ID: "colab-ngrok", Name: "Colab through ngrok", NeedsKey: true},
	{ID: "colab-cloudflared", Name: "Colab through cloudflared", NeedsKey: true},
	{ID: openRouter, Name: "OpenRouter", URL: "https://openrouter.ai/api/v1", NeedsKey: true},
	{ID: gemini, Name: "Gemini", URL: "https://generativelanguage.googleapis.com/v1beta/openai", NeedsKey: true},
	{ID: groq, Name: "Groq", URL: "https://api.groq.com/openai/v1", NeedsKey: true},
	{ID: together, Name: "Together", URL: "https://api.together.ai/v1", NeedsKey: true},
	{ID: openAI, Name: "OpenAI", URL: "https://api.openai.com/v1", NeedsKey: true},
	{ID: anthropic, Name: "Anthropic", URL: "https://api.anthropic.com/v1", NeedsKey: true},
}

// Presets lists the kinds of server that users can choose from.
func Presets() []Preset { return slices.Clone(presets) }

// hosted returns the preset of the hosted service at an address, or the zero Preset.
func hosted(address string) Preset {
	host := strings.Replace(hostOf(address), "api.together.xyz", "api.together.ai", 1)
	for _, preset := range presets {
		if !preset.Local && preset.URL != "" && hostOf(preset.URL) == host {
			return preset
		}
	}
	return Preset{}
}
