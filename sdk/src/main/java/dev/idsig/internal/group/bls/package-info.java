/**
 * G1, G2 and GT of BLS12-381, on blst or on Bouncy Castle.
 *
 * <p>We don't use the usual Java library, jPBC. Its last commit was in 2015, its curves give about 80 bits, and its
 * decoder accepts points off the curve.
 *
 * <p>The build takes only the native libraries out of {@code tech.pegasys:jblst} and puts them under our own path, so
 * users inherit neither its dependencies nor a clash of versions. They happen to export blst's C functions, though not
 * on Windows, and JNA calls those directly. So the version is pinned, and loading checks every symbol and a known
 * pairing. These are blst's traps:
 *
 * <ul>
 *   <li>It decodes the neutral element and points outside the subgroup, so we refuse both.
 *   <li>It multiplies wrongly outside the subgroup, so we test membership first, and clear a cofactor by additions.
 *   <li>It gives 0 for a Miller loop on a neutral point, so we leave such pairs out.
 *   <li>It reduces field elements without a word, so we check their range first.
 *   <li>It multiplies by 0 with another algorithm, which would show a ring's signer, so we multiply by 1 and mask.
 *   <li>Its sums have three more, which {@code BlstSums} and {@code BlstBuckets} describe.
 * </ul>
 */
@NullMarked
package dev.idsig.internal.group.bls;

import org.jspecify.annotations.NullMarked;
