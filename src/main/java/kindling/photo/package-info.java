/** Photos: receiving them, re-encoding them, keeping them, and serving them by signed link. */
package kindling.photo;
