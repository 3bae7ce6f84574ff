/** Where mail goes: an SMTP server, or files. */
package kindling.store.mail;
