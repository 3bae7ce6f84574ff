/** A whole cluster on this machine, for {@code bin/cluster}, the tests and the benchmark. */
package kindling.tools.cluster;
