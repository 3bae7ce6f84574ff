/** Photos in the data directory. */
package kindling.store.files;
