/** The binding of the batch kernel in {@code native/}, and the choice of its instruction set. Public data only. */
@NullMarked
package dev.idsig.internal.group.kernel;

import org.jspecify.annotations.NullMarked;
