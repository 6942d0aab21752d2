/** Choosing the batch kernel at the start, and saying which one is in use. */
@NullMarked
package dev.idsig.service.kernel;

import org.jspecify.annotations.NullMarked;
