# Every setting, with its default. The jar holds a copy of this file, so yours needs only what differs.
# A setting's variable is its path in capitals: server.trustedProxies is KINDLING_SERVER_TRUSTED_PROXIES.

mode: solo # or cluster; see docs/cluster.md

# Holds the embedded database, photos, generated secrets and unsent mail. With --demo the default is demo-data.
dataDir: data

server:
  host: 127.0.0.1
  port: 8080 # 0 picks a free one
  trustedProxies: [] # addresses or CIDR ranges whose X-Forwarded-For is believed
  corsOrigins: [] # such as https://app.example.com, or "*"
  eventLoops: 0 # 0 is one for every two processors
  maxConnections: 100000
  maxPending: 10000 # unanswered calls of one kind, past which more get 429 overloaded
  requestTimeout: 30s # to send a request's body
  drain: 0s # after SIGTERM, serve on for this long while not ready, closing sockets one by one
  shutdownGrace: 10s # for requests still under way after that

database:
  url: "" # postgresql://user:password@host:5432/name?sslmode=require; empty runs the embedded server
  poolSize: 8 # connections for single queries; group commits have up to 12 more

# Cluster mode only. See docs/cassandra.md.
cassandra:
  contactPoints: ["127.0.0.1:9042"]
  datacenter: datacenter1 # the one region that is read and written
  keyspace: kindling
  replication: 3 # if the keyspace has to be created
  username: "" # empty for no authentication
  password: ""
  tls: false
  caFile: "" # PEM certificates to trust; empty trusts the JVM's
  timeout: 5s # for one statement

# Cluster mode only. See docs/kafka.md.
kafka:
  bootstrapServers: ["127.0.0.1:9092"]
  topicPrefix: kindling.
  groupPrefix: kindling.
  partitions: 24 # of each topic that has to be created
  replication: 3 # likewise
  username: "" # empty for no authentication
  password: ""
  mechanism: scram_sha_512 # or scram_sha_256, or plain
  tls: false
  caFile: "" # PEM certificates to trust; empty trusts the JVM's
  timeout: 5s # for one write
  reconcile:
    soon: 5s # when likes, blocks and unmatches are rerun, in case their pod died
    late: 4h # when likes are rerun again; keep it above Cassandra's max_hint_window

# Cluster mode only. See docs/redis.md.
redis:
  urls: [redis://127.0.0.1:6379] # rediss:// for TLS; for a cluster, several of its nodes
  type: standalone # or cluster
  username: ""
  password: ""
  caFile: "" # PEM; empty trusts the JVM's authorities
  certFile: "" # PEM, with keyFile, if the server asks for a client certificate
  keyFile: ""
  keyPrefix: kindling
  timeout: 2s # for an answer, after which Redis counts as down

# Cluster mode only. See docs/elasticsearch.md.
elasticsearch:
  urls: [http://127.0.0.1:9200] # https:// for TLS; several are tried in turn
  username: ""
  password: ""
  apiKey: "" # the encoded form, in place of a username and password
  caFile: "" # PEM; empty trusts the JVM's authorities
  certFile: "" # PEM, with keyFile, if the server asks for a client certificate
  keyFile: ""
  index: kindling
  shards: 8 # this and replicas apply from the next rebuild
  replicas: 1 # as far as there are nodes for them
  timeout: 3s # for a search or a health check

auth:
  secret: "" # signs tokens and links, 32 characters or more; empty generates one in the data directory
  accessTokenLife: 15m
  sessionLife: 90d # since the last refresh
  refreshGrace: 5m # how long a refresh whose answer was lost can be repeated

admin:
  key: "" # 32 characters or more; switches on /v1/admin

metrics:
  token: "" # 32 characters or more; reads /metrics and nothing else

mail:
  host: "" # empty writes each mail to a file in the data directory's mail/
  port: 587
  security: starttls # or tls, or none
  username: ""
  password: ""
  from: Kindling <no-reply@localhost>

profile:
  genders: [woman, man, nonbinary]
  minPhotos: 0 # photos needed to appear in decks

photos:
  baseUrl: "" # what links start with, such as a CDN in front of this server; empty gives relative links
  linkPeriod: 12h # a photo's link stays the same this long, and works for as long again
  cdnMaxAge: 1h # how long a shared cache may keep a photo, and so go on serving a deleted one
  workers: 0 # images decoded at once; 0 is one for every two processors
  maxUploads: 32 # under way in this process, past which more get 429 overloaded
  uploadTimeout: 2m # to send one
  libheif: "" # the folder with heif-info and heif-convert, which read HEIC; empty searches the PATH
  s3:
    url: "" # https://BUCKET.s3.REGION.amazonaws.com or http://HOST:PORT/BUCKET; empty uses the data directory
    region: us-east-1
    accessKey: ""
    secretKey: ""

sockets:
  perUser: 10
  authTimeout: 10s
  heartbeat: 25s

# Token buckets. A rate is a count per s, m, h or d.
limits:
  likesPerDay: 100 # distinct people in any 24 hours
  requests: {rate: 50/s, burst: 500} # all of one person's calls and frames, per process
  swipes: {rate: 10/s, burst: 30}
  decks: {rate: 5/s, burst: 100}
  messages: {rate: 5/s, burst: 100}
  uploads: {rate: 60/h, burst: 40} # of photos
  codesPerAddress: {rate: 5/h, burst: 5}
  codesPerClient: {rate: 120/h, burst: 60}
  guessesPerClient: {rate: 300/h, burst: 100}

# Solo mode keeps profiles, sessions, decks and limits in memory, up to this share of the heap.
cache:
  heapPercent: 40
