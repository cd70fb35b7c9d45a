# Adds PostgreSQL: docker compose -f compose.yaml -f compose.postgres.yaml up -d
services:
  hub:
    environment:
      ERRAND_DATABASE: postgres://errand@postgres/errand?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in docker/.env}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: errand
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in docker/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, errand]
      interval: 5s
      retries: 12

volumes:
  postgres:
