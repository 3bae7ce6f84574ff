/** Getting an event to the open sockets of a person. */
package kindling.notify;
