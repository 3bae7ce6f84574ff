/** Photos in an S3 bucket. */
package kindling.store.s3;
