/**
 * Measures the product beside a plain baseline, through the same public API on the same machine.
 */
package kindling.tools.bench;
