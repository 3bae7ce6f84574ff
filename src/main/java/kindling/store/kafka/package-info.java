/** Kafka: a cluster's durable events, and the work that must outlive the pod that began it. */
package kindling.store.kafka;
