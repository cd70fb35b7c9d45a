# The hub with Ollama, which runs on the processor unless you add compose.gpu.yaml. docs/install.md has the steps.
name: errand

services:
  hub:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: hub
    restart: unless-stopped
    ports:
      - "${ERRAND_PUBLISH:-127.0.0.1:7717}:7717"
    environment:
      ERRAND_PUBLIC_URL: ${ERRAND_PUBLIC_URL:-http://localhost:7717}
      ERRAND_DISCOVER: http://ollama:11434
    volumes:
      - hub:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  ollama:
    image: ollama/ollama
    restart: unless-stopped
    volumes:
      - ollama:/root/.ollama

volumes:
  hub:
  ollama:
