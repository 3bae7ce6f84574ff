/** Signing in and out: accounts, e-mail codes, sessions and their tokens. */
package kindling.account;
