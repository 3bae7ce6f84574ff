# Cluster mode on one machine: a proxy, two pods and one node of each store. See docs/deployment.md.
name: kindling-cluster

x-pod: &pod
  build: ..
  env_file:
    - path: kindling.env # your own settings
      required: false
  environment:
    KINDLING_MODE: cluster
    KINDLING_SERVER_DRAIN: 10s
    KINDLING_SERVER_TRUSTED_PROXIES: 172.29.81.0/24
    KINDLING_AUTH_SECRET: ${AUTH_SECRET:?see docs/deployment.md}
    KINDLING_DATABASE_URL: postgresql://kindling:${POSTGRES_PASSWORD:?}@postgres:5432/kindling
    KINDLING_CASSANDRA_CONTACT_POINTS: cassandra:9042
    KINDLING_CASSANDRA_REPLICATION: "1"
    KINDLING_KAFKA_BOOTSTRAP_SERVERS: kafka:9092
    KINDLING_KAFKA_REPLICATION: "1"
    KINDLING_REDIS_URLS: redis://redis:6379
    KINDLING_REDIS_PASSWORD: ${REDIS_PASSWORD:?}
    KINDLING_ELASTICSEARCH_URLS: http://elasticsearch:9200
    KINDLING_ELASTICSEARCH_USERNAME: elastic
    KINDLING_ELASTICSEARCH_PASSWORD: ${ELASTIC_PASSWORD:?}
    KINDLING_PHOTOS_S3_URL: http://s3:8333/photos
    KINDLING_PHOTOS_S3_ACCESS_KEY: kindling
    KINDLING_PHOTOS_S3_SECRET_KEY: ${S3_SECRET_KEY:?}
  depends_on:
    postgres: {condition: service_healthy}
    cassandra: {condition: service_healthy}
    kafka: {condition: service_healthy}
    redis: {condition: service_healthy}
    elasticsearch: {condition: service_healthy}
    s3: {condition: service_healthy}
  networks: [edge, stores]
  tmpfs: ["/tmp:exec,mode=1777,size=256m"] # Netty loads its native transport from here
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 1536m
  stop_grace_period: 90s # above server.drain plus server.shutdownGrace
  restart: unless-stopped

x-store: &store
  networks: [stores]
  stop_grace_period: 30s
  restart: unless-stopped

x-patience: &patience
  interval: 10s
  timeout: 20s
  start_period: 5m

services:
  proxy:
    image: haproxy:3.2
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    depends_on:
      pod-1: {condition: service_healthy}
      pod-2: {condition: service_healthy}
    networks: [edge]
    restart: unless-stopped

  pod-1: *pod
  pod-2: *pod

  postgres:
    <<: *store
    image: postgres:18
    environment:
      POSTGRES_USER: kindling
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    # An error's detail and statement would quote people's data.
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      <<: *patience
      # Over TCP, because the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=kindling]

  cassandra:
    <<: *store
    image: cassandra:5.0
    environment:
      MAX_HEAP_SIZE: 1G
      HEAP_NEWSIZE: 256M
      # With the image's periodic commit log, a killed node loses writes that it acknowledged.
      JVM_EXTRA_OPTS: >-
        -Dcassandra.config.allow_system_properties=true
        -Dcassandra.settings.commitlog_sync=batch
        -Dcassandra.settings.commitlog_sync_period=0ms
        -Dcassandra.settings.paxos_variant=v2
    volumes: ["cassandra:/var/lib/cassandra"]
    healthcheck:
      <<: *patience
      # A node that ignored the options above never counts as healthy.
      test: cqlsh -e "SELECT value FROM system_views.settings WHERE name = 'commitlog_sync'" | grep -q batch

  kafka:
    <<: *store
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_HEAP_OPTS: -Xmx512m
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      <<: *patience
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:9092", --list]

  redis:
    <<: *store
    image: redis:8
    command:
      [redis-server, --requirepass, "${REDIS_PASSWORD:?}", --save, "", --maxmemory, 256mb, --maxmemory-policy, volatile-lru]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    healthcheck:
      <<: *patience
      test: redis-cli ping | grep -q PONG

  elasticsearch:
    <<: *store
    image: elasticsearch:8.19.21
    environment:
      discovery.type: single-node
      xpack.security.enabled: "true"
      ELASTIC_PASSWORD: ${ELASTIC_PASSWORD:?}
      ES_JAVA_OPTS: -Xms512m -Xmx512m
    volumes: ["elasticsearch:/usr/share/elasticsearch/data"]
    healthcheck:
      <<: *patience
      test: curl --fail --silent --user "elastic:$$ELASTIC_PASSWORD" "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow"

  s3:
    <<: *store
    image: chrislusf/seaweedfs:4.09
    # Its master, volumes and filer check no credentials, so they stay on the container's loopback.
    # The first upload creates the bucket.
    command:
      - server
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.telemetry=false
      - -master.volumePreallocate=false
    environment:
      AWS_ACCESS_KEY_ID: kindling
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?}
      WEED_MASTER_VOLUME_GROWTH_COPY_1: "1"
    volumes: ["s3:/data"]
    healthcheck:
      <<: *patience
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]

networks:
  edge:
    ipam:
      config: [{subnet: 172.29.81.0/24}]
  stores:
    internal: true

volumes:
  postgres:
  cassandra:
  kafka:
  elasticsearch:
  s3:
