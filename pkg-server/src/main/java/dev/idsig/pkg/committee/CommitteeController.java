package dev.idsig.pkg.committee;

import static dev.idsig.protocol.BadFieldException.blaming;
import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.idsig.pkg.access.Caller;
import dev.idsig.pkg.api.Requests;
import dev.idsig.protocol.ProblemCode;
import dev.idsig.protocol.committee.CommitteeJson;
import dev.idsig.protocol.committee.CommitteeMessages;
import dev.idsig.protocol.committee.CommitteeMessages.Approved;
import dev.idsig.protocol.committee.CommitteeMessages.Commit;
import dev.idsig.protocol.committee.CommitteeMessages.Committed;
import dev.idsig.protocol.committee.CommitteeMessages.Confirm;
import dev.idsig.protocol.committee.CommitteeMessages.Confirmed;
import dev.idsig.protocol.committee.CommitteeMessages.Deal;
import dev.idsig.protocol.committee.CommitteeMessages.Dealt;
import dev.idsig.protocol.committee.CommitteeMessages.Envelope;
import dev.idsig.protocol.committee.CommitteeMessages.FetchCommitment;
import dev.idsig.protocol.committee.CommitteeMessages.FetchShare;
import dev.idsig.protocol.committee.CommitteeMessages.NodeInfo;
import dev.idsig.protocol.committee.CommitteeMessages.Part;
import dev.idsig.protocol.committee.CommitteeMessages.Prepare;
import dev.idsig.protocol.committee.CommitteeMessages.Prepared;
import dev.idsig.protocol.committee.CommitteeMessages.Sync;
import dev.idsig.protocol.committee.CommitteeMessages.Withdraw;
import dev.idsig.protocol.committee.CommitteeMessages.Withdrawn;
import dev.idsig.protocol.committee.Plan;
import dev.idsig.server.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = CommitteeMessages.PATH, produces = APPLICATION_JSON_VALUE)
record CommitteeController(Requests requests, Optional<Node> ifAny) {
    private static final int SMALL = 64 << 10;

    /** Seven dealings of a resharing of fifty authorities fit into this. */
    private static final int LARGE = 6 << 20;

    @GetMapping
    NodeInfo info() {
        return node().report().info();
    }

    @PostMapping(path = "/plans", consumes = APPLICATION_JSON_VALUE)
    Approved approve(@AuthenticationPrincipal Caller caller, InputStream body) throws IOException {
        return node().ceremonies().approve(caller, read(body, Plan.class, LARGE));
    }

    @PostMapping(path = "/withdrawals", consumes = APPLICATION_JSON_VALUE)
    Withdrawn withdraw(@AuthenticationPrincipal Caller caller, InputStream body) throws IOException {
        return node().ceremonies().withdraw(caller, read(body, Withdraw.class, SMALL));
    }

    @PostMapping(path = "/ceremony/prepare", consumes = APPLICATION_JSON_VALUE)
    Prepared prepare(InputStream body) throws IOException {
        return node().ceremonies().prepare(read(body, Prepare.class, SMALL));
    }

    @PostMapping(path = "/ceremony/deal", consumes = APPLICATION_JSON_VALUE)
    Dealt deal(InputStream body) throws IOException {
        return node().ceremonies().deal(read(body, Deal.class, SMALL));
    }

    @PostMapping(path = "/ceremony/confirm", consumes = APPLICATION_JSON_VALUE)
    Confirmed confirm(InputStream body) throws IOException {
        return node().ceremonies().confirm(read(body, Confirm.class, sizeInCeremony()));
    }

    @PostMapping(path = "/ceremony/commit", consumes = APPLICATION_JSON_VALUE)
    Committed commit(InputStream body) throws IOException {
        return node().epochs().commit(read(body, Commit.class, sizeInCeremony()));
    }

    @PostMapping(path = "/peers/sync", consumes = APPLICATION_JSON_VALUE)
    Envelope sync(InputStream body) throws IOException {
        return node().gossip().answer(read(body, Sync.class, SMALL));
    }

    @PostMapping(path = "/peers/sign", consumes = APPLICATION_JSON_VALUE)
    Envelope sign(InputStream body) throws IOException {
        return node().cosigner().answer(read(body, Envelope.class, SMALL));
    }

    @PostMapping(path = "/commitments", consumes = APPLICATION_JSON_VALUE)
    Part commitment(@AuthenticationPrincipal Caller caller, InputStream body) throws IOException {
        return node().shares().commit(caller, read(body, FetchCommitment.class, SMALL));
    }

    @PostMapping(path = "/shares", consumes = APPLICATION_JSON_VALUE)
    Part share(@AuthenticationPrincipal Caller caller, InputStream body) throws IOException {
        return node().shares().share(caller, read(body, FetchShare.class, SMALL));
    }

    /** Anyone may send these, so a long one is read only while a plan is approved. */
    private int sizeInCeremony() {
        return node().ceremonies().isUnderWay() ? LARGE : SMALL;
    }

    private Node node() {
        return ifAny.orElseThrow(() -> new Problem(
                ProblemCode.NOT_A_NODE, "this PKG is not a node of a committee; it has no idsig.committee.url"));
    }

    private <T> T read(InputStream body, Class<T> type, int mostBytes) throws IOException {
        String json = requests.text(body, mostBytes);
        return blaming("body", () -> CommitteeJson.read(json, type, "this route's request"));
    }
}
