# Larkspur as separate processes. docs/operations.md says what to put in .env.
name: larkspur

x-larkspur: &larkspur
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 1m
  env_file: .env
  volumes: ["backups:/backups"]
  environment:
    DATABASE_URL: postgresql://larkspur:${POSTGRES_PASSWORD:?set it in .env}@postgres/larkspur
    REDIS_URL: redis://redis:6379/0
    LARKSPUR_SECRET_KEY: ${LARKSPUR_SECRET_KEY:?set it in .env}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  migrate:
    <<: *larkspur
    command: migrate
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *larkspur
    command: web --host 0.0.0.0 --processes 4
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/readyz")
      interval: 15s

  worker-live:
    <<: *larkspur
    command: worker --queue live

  worker-bulk:
    <<: *larkspur
    command: worker --queue bulk

  beat:
    <<: *larkspur
    command: beat

  postgres:
    # 15, 16 or 17. A volume opens only under the version that made it, which for 1.0.0 was 15.
    image: postgres:${POSTGRES_VERSION:-15}
    restart: unless-stopped
    command: >-
      postgres -c jit=off -c max_wal_size=4GB -c shared_buffers=1GB -c work_mem=32MB
      -c random_page_cost=1.1 -c max_connections=200
    shm_size: 1gb
    environment:
      POSTGRES_USER: larkspur
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username larkspur
      interval: 3s
      retries: 40

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  backups:
  postgres:
