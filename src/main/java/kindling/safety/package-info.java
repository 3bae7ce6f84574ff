/** Keeping people apart who should be. */
package kindling.safety;
