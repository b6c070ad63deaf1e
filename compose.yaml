# Runs `toolroom serve` beside a hosted store. The settings come from .env: see docs/server.md.
name: toolroom

services:
  toolroom:
    build: .
    command: ["serve", "--host", "0.0.0.0", "--proxy", "${TOOLROOM_URL:-http://localhost:8640}"]
    user: "${STORE_USER:-33:33}"
    volumes:
      - type: bind
        source: ${STORE_FOLDER:-/var/melbis/www}
        target: /store
        bind:
          create_host_path: false
    environment:
      # Passed on only when it is set.
      TOOLROOM_STOREFRONT:
      TOOLROOM_AFTER_WRITE:
      TOOLROOM_TIME_LIMIT:
      TOOLROOM_MEMORY_LIMIT:
    networks: [store]
    ports:
      # Loopback only: people come through the tunnel or the proxy.
      - "127.0.0.1:8640:8640"
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    restart: unless-stopped
    # Running calls get 25 seconds to finish.
    stop_grace_period: 30s

networks:
  store:
    name: ${STORE_NETWORK:-melbis_default}
    external: true
