/** What a feature needs to declare its REST endpoints. The edge serves them. */
package kindling.api;
