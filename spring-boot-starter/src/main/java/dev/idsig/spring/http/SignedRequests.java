package dev.idsig.spring.http;

import dev.idsig.Identity;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.context.ApplicationContext;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.authorization.AuthorizationManager;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.annotation.web.configurers.CsrfConfigurer;
import org.springframework.security.config.annotation.web.configurers.ExceptionHandlingConfigurer;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.access.AccessDeniedHandlerImpl;
import org.springframework.security.web.context.RequestAttributeSecurityContextRepository;
import org.springframework.security.web.context.SecurityContextHolderFilter;
import org.springframework.security.web.context.SecurityContextRepository;
import org.springframework.security.web.csrf.CsrfException;
import org.springframework.security.web.util.matcher.RequestMatcher;

/**
 * Makes a request's signer its principal in a Spring Security filter chain, for that request alone.
 *
 * <pre>{@code
 * http.with(new SignedRequests())
 *     .authorizeHttpRequests(requests -> requests.anyRequest().access(SignedRequests.signedBy("shop")));
 * }</pre>
 *
 * <p>A request that is unsigned, stale, altered, replayed or meant for another host gets a 401 that says which. An
 * unsigned one that looks like a browser's and lacks its CSRF token gets Spring Security's usual 403. A signer with too
 * many recent requests gets a 429. A 503 means that there is no current bundle, or that the verifier or the
 * {@link NonceStore} is overloaded. A body that is too long gets a 413, and a broken form a 400.
 */
public final class SignedRequests extends AbstractHttpConfigurer<SignedRequests, HttpSecurity> {
    private Function<Identity, Collection<? extends GrantedAuthority>> authorities = signer -> List.of();

    /** Allows requests that one of these names has signed, and not a user of the same name who came in otherwise. */
    public static <T> AuthorizationManager<T> signedBy(String... names) {
        Set<String> allowed = Set.copyOf(List.of(names));
        return (authentication, object) -> new AuthorizationDecision(
                authentication.get() instanceof SignerAuthentication signer && allowed.contains(signer.getName()));
    }

    /** Gives signers roles or other authorities. By default they have none. */
    public SignedRequests authorities(Function<Identity, Collection<? extends GrantedAuthority>> ofSigner) {
        this.authorities = ofSigner;
        return this;
    }

    @Override
    @SuppressWarnings("unchecked") // Spring Security finds its generic configurers by their raw classes
    public void init(HttpSecurity http) {
        SignatureFilter filter = Objects.requireNonNull(http.getSharedObject(ApplicationContext.class))
                .getBeanProvider(SignatureFilter.class)
                .getIfAvailable(() -> {
                    throw new FailureAnalyzedException(
                            "SignedRequests is in a filter chain, but this service has not been told its own hosts.",
                            "Set idsig.http.hosts.");
                });
        CsrfConfigurer<HttpSecurity> csrf = http.getConfigurer(CsrfConfigurer.class);
        if (csrf != null) {
            csrf.ignoringRequestMatchers(
                    request -> SignatureFilter.signerOf(request).isPresent());
        }
        ExceptionHandlingConfigurer<HttpSecurity> exceptions = http.getConfigurer(ExceptionHandlingConfigurer.class);
        if (exceptions != null) {
            // Browsers are left to a login page, if the chain has one.
            RequestMatcher program =
                    request -> !String.valueOf(request.getHeader("Accept")).contains("text/html");
            RequestMatcher stranger = request -> program.matches(request)
                    && request.getHeader("Cookie") == null
                    && request.getHeader("Authorization") == null;
            exceptions.defaultAuthenticationEntryPointFor(
                    (request, response, cause) -> unsigned(filter, response), program);
            // The CSRF filter comes before authentication. Its refusal stands, and only the answer changes.
            // Spring Security ignores the matcher of a chain's only handler, so the handler asks it again.
            exceptions.defaultAccessDeniedHandlerFor(
                    (request, response, cause) -> {
                        if (cause instanceof CsrfException && stranger.matches(request)) {
                            unsigned(filter, response);
                        } else {
                            new AccessDeniedHandlerImpl().handle(request, response, cause);
                        }
                    },
                    stranger);
        }
    }

    private static void unsigned(SignatureFilter filter, HttpServletResponse response) throws IOException {
        filter.refuse(response, Outcome.UNSIGNED.because("the request has no IdSig signature"));
    }

    @Override
    public void configure(HttpSecurity http) {
        SecurityContextHolderStrategy holder = getSecurityContextHolderStrategy();
        // The signer is never kept in the session, whose cookie would then stand in for a signature.
        SecurityContextRepository thisRequest = new RequestAttributeSecurityContextRepository();
        Filter authenticate = (request, response, chain) -> {
            SignatureFilter.signerOf(request).ifPresent(signer -> {
                SecurityContext context = holder.createEmptyContext();
                context.setAuthentication(new SignerAuthentication(signer, authorities.apply(signer)));
                holder.setContext(context);
                thisRequest.saveContext(context, (HttpServletRequest) request, (HttpServletResponse) response);
            });
            chain.doFilter(request, response);
        };
        http.addFilterAfter(authenticate, SecurityContextHolderFilter.class);
    }
}
