# Adds an always-on browser: docker compose -f compose.yaml -f compose.browser.yaml up -d
services:
  hub:
    environment:
      ERRAND_ADMIN_TOKEN: ${ERRAND_ADMIN_TOKEN:?put an ERRAND_ADMIN_TOKEN of 16 characters or more in docker/.env}
      ERRAND_ALLOW_HOST: hub
    networks: [default, browsing]

  browser:
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: browser
    restart: unless-stopped
    init: true
    shm_size: 1gb
    ports:
      - "127.0.0.1:6080:6080"
    environment:
      ERRAND_URL: http://hub:7717
      ERRAND_TOKEN: ${ERRAND_ADMIN_TOKEN:?put an ERRAND_ADMIN_TOKEN of 16 characters or more in docker/.env}
      SCREEN_PASSWORD: ${SCREEN_PASSWORD:?put SCREEN_PASSWORD in docker/.env}
    volumes:
      - browser:/data
    # Pages can reach what this container can, so it shares no network with Ollama or the database.
    networks: [browsing]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      hub:
        condition: service_healthy

networks:
  browsing:

volumes:
  browser:
