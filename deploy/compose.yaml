# Solo mode: one container with its embedded database. See docs/deployment.md.
name: kindling

services:
  kindling:
    build: ..
    env_file:
      - path: kindling.env # your own settings
        required: false
    environment:
      # A proxy on this host arrives from the network's gateway. Safe while the port is on loopback.
      KINDLING_SERVER_TRUSTED_PROXIES: 172.29.80.1
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["data:/var/lib/kindling"]
    tmpfs: ["/tmp:exec,mode=1777,size=256m"] # Netty loads its native transport from here
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 2g
    ulimits:
      nofile: 131072 # above server.maxConnections
    stop_grace_period: 90s # for the requests under way and PostgreSQL's last checkpoint
    restart: unless-stopped

networks:
  default:
    ipam:
      config: [{subnet: 172.29.80.0/24, gateway: 172.29.80.1}]

volumes:
  data:
