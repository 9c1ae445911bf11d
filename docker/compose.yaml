# docker compose -f docker/compose.yaml up --build --scale gridsolve=3
name: gridsolve

services:
  gridsolve:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: gridsolve
    environment: &shared
      GRIDSOLVE_CORS_ORIGIN: ${GRIDSOLVE_CORS_ORIGIN:-*}
      GRIDSOLVE_CLIENT_HEADER: X-Forwarded-For
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    deploy:
      replicas: 2
      resources:
        # Room for two workers at the full 512 MB. The defaults shrink to fit less.
        limits: { cpus: "2", memory: 1536M }

  proxy:
    image: haproxy:lts
    environment: *shared
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    depends_on:
      gridsolve: { condition: service_healthy }
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
