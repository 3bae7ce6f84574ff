# Replace the example addresses. Passwords, keys and database.url belong in the Secret.
mode: cluster

server:
  trustedProxies: [] # your ingress's addresses; without them, all sign-ins share its rate limits
  drain: 30s
  shutdownGrace: 10s

cassandra:
  contactPoints: ["cassandra.example.com:9042"]
  datacenter: datacenter1
  username: kindling
  tls: true
  caFile: "" # for a private authority, a file of the Secret kindling-ca, such as /etc/kindling-ca/ca.pem

kafka:
  bootstrapServers: ["kafka.example.com:9093"]
  username: kindling
  tls: true

redis:
  urls: ["rediss://redis.example.com:6379"]

elasticsearch:
  urls: ["https://elasticsearch.example.com:9200"]
  username: kindling

photos:
  s3:
    url: https://s3.example.com/kindling-photos
    region: us-east-1

mail:
  host: smtp.example.com
  username: kindling
  from: Kindling <hello@example.com>
