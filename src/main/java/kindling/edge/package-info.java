/** The HTTP server: authorization, limits, problem documents, and WebSocket sessions. */
package kindling.edge;
