module errand

go 1.26.0

ignore ./extension/node_modules

require (
	github.com/danielgtaylor/huma/v2 v2.40.0
	github.com/kaptinlin/jsonrepair v0.2.15
	github.com/sashabaranov/go-openai v1.43.0
	github.com/stretchr/testify v1.12.1
)

require (
	github.com/go-json-experiment/json v0.0.0-20251027170946-4849db3c2f7e // indirect
	github.com/google/uuid v1.6.0 // indirect
	go.yaml.in/yaml/v3 v3.0.6 // indirect
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)
