# Two nodes, Redis and PostgreSQL behind nginx, at http://localhost:8000. See docs/deployment.md.
name: antehall

x-locked-down: &locked-down
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local}  # The default driver never rotates its files.

x-node: &node
  <<: *locked-down
  build: {context: .., dockerfile: deploy/Dockerfile}
  stop_grace_period: 20s
  depends_on:
    redis: {condition: service_healthy}
    postgres: {condition: service_healthy}

x-settings: &settings
  ANTEHALL_REDIS_URL: redis://:${REDIS_PASSWORD}@redis:6379
  ANTEHALL_DATABASE_URL: postgresql://antehall:${POSTGRES_PASSWORD}@postgres/antehall
  ANTEHALL_BASE_PATH: ${BASE_PATH:-}
  ANTEHALL_TRUSTED_PROXIES: 172.28.80.10
  ANTEHALL_METRICS_PORT: "9100"

services:
  nginx:
    <<: *locked-down
    image: nginx:1.28-alpine
    user: nginx
    ports: ["${HTTP_PORT:-8000}:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    tmpfs: [/tmp]
    ulimits: {nofile: 65536}
    stop_signal: SIGTERM  # The image's SIGQUIT would wait for every player to leave.
    depends_on:
      node-a: {condition: service_healthy}
      node-b: {condition: service_healthy}
    networks:
      front: {ipv4_address: 172.28.80.10}

  # The addresses are fixed because nginx looks the names up only when it starts.
  node-a:
    <<: *node
    environment: {<<: *settings, ANTEHALL_NODE_ID: a}
    networks:
      front: {ipv4_address: 172.28.80.11}
      store: {}

  node-b:
    <<: *node
    environment: {<<: *settings, ANTEHALL_NODE_ID: b}
    networks:
      front: {ipv4_address: 172.28.80.12}
      store: {}

  redis:
    <<: *locked-down
    image: redis:7-alpine
    user: redis
    command: [redis-server, /etc/redis.conf, --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?put one in deploy/.env, as docs/deployment.md shows}
    volumes: ["./redis.conf:/etc/redis.conf:ro", "games:/data"]
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      start_period: 5m  # It answers once it has loaded every game.
    networks: [store]

  postgres:
    <<: *locked-down
    image: postgres:15-alpine
    user: postgres
    environment:
      POSTGRES_USER: antehall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put one in deploy/.env, as docs/deployment.md shows}
    volumes: ["records:/var/lib/postgresql/data"]
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username antehall
      interval: 2s
      start_period: 5m
    networks: [store]

  prometheus:
    <<: *locked-down
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./monitoring:/etc/prometheus:ro", "metrics:/prometheus"]
    networks: [front]

networks:
  front:
    ipam:
      config: [{subnet: 172.28.80.0/24, ip_range: 172.28.80.128/25}]
  store: {internal: true}

volumes:
  games:
  records:
  metrics:
