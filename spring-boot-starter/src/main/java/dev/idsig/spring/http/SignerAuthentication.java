package dev.idsig.spring.http;

import dev.idsig.Identity;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AbstractAuthenticationToken;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.Transient;

/**
 * The caller that signed the present request. Its principal is its name, as a string. No session keeps it. In a test,
 * {@code new SignerAuthentication(Identity.of("shop"), roles)} stands in for a signature.
 */
@Transient
public final class SignerAuthentication extends AbstractAuthenticationToken {
    private static final long serialVersionUID = 1;

    private final String name;

    public SignerAuthentication(Identity signer, Collection<? extends GrantedAuthority> authorities) {
        super(authorities);
        this.name = signer.name();
        super.setAuthenticated(true);
    }

    @Override
    public String getPrincipal() {
        return name;
    }

    @Override
    public @Nullable Object getCredentials() {
        return null;
    }
}
