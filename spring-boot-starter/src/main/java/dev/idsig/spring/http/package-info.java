/**
 * Signs and checks HTTP requests between services, by RFC 9421 and RFC 9530. {@code docs/spring.md} shows the headers,
 * and says what the signature covers. A signer in another language must also keep these rules:
 *
 * <ul>
 *   <li>Exactly one signature has the tag {@code idsig}.
 *   <li>Its {@code keyid} is the percent-encoded name. {@code created} and a {@code nonce} of up to 128 characters are
 *       required, and {@code expires} is the only other parameter allowed.
 *   <li>The digest is {@code sha-256} or {@code sha-512}. If both are there, both must match.
 * </ul>
 */
@NullMarked
package dev.idsig.spring.http;

import org.jspecify.annotations.NullMarked;
