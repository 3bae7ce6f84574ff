/** Who people are, whom they look for, and the card that others see of them. */
package kindling.profile;
