/** Derived state in this process's memory. Every class here is safe to call from any thread. */
package kindling.store.local;
