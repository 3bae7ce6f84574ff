/** The command line, the settings, and the wiring of features to stores, by hand. */
package kindling.app;
