# One pod of a cluster. See docs/cluster.md.
#
# Give every pod the same values for these, which have no default, best as variables:
#   KINDLING_DATABASE_URL, KINDLING_AUTH_SECRET,
#   KINDLING_PHOTOS_S3_URL, KINDLING_PHOTOS_S3_ACCESS_KEY, KINDLING_PHOTOS_S3_SECRET_KEY
# and say where the other stores are, unless on this machine's standard ports:
#   KINDLING_CASSANDRA_CONTACT_POINTS, KINDLING_KAFKA_BOOTSTRAP_SERVERS,
#   KINDLING_REDIS_URLS, KINDLING_ELASTICSEARCH_URLS
mode: cluster

server:
  drain: 10s
