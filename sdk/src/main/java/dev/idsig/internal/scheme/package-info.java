/**
 * A file per scheme: its equations and the layout of its signature body. {@code ChaCheon} is the shortest model. To add
 * a scheme:
 *
 * <ol>
 *   <li>Specify it in {@code docs/wire-format.md}, under the next number and with tags of its own. Get known answers
 *       from a second implementation.
 *   <li>Write an {@code Algorithm} here, and add it to that interface's list and to {@code Scheme}.
 *   <li>Give it an {@code Equation}. Its decoder must accept only one encoding of each signature, and list each G1
 *       point in {@code Claim.points}, since the engine tests only those. Its residual must lie in a group of prime
 *       order above 2¹²⁸.
 *   <li>Teach the tests' {@code Samples} to spoil its signatures, add a {@code Workload} to {@code bench}, and run the
 *       mutation tests.
 * </ol>
 */
@NullMarked
package dev.idsig.internal.scheme;

import org.jspecify.annotations.NullMarked;
