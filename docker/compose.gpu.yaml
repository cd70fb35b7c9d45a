# Gives Ollama the NVIDIA GPUs: docker compose -f compose.yaml -f compose.gpu.yaml up -d
# The host needs the NVIDIA Container Toolkit.
services:
  ollama:
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: all
              capabilities: [gpu]
