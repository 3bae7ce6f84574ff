/**
 * Runs real backing services on loopback without Docker. Linux only.
 *
 * <p>A {@link kindling.tools.services.Launcher} owns a directory with one {@link
 * kindling.tools.services.Home} per process. Constructing a service fetches and configures it;
 * {@code start()} runs it. All state is in that directory, so a service constructed on it later, in
 * any JVM, has the same ports and data and controls the same process.
 */
@NullMarked
package kindling.tools.services;

import org.jspecify.annotations.NullMarked;
