/** A city of generated people who like back and answer. Only {@code --demo} loads any of it. */
package kindling.demo;
