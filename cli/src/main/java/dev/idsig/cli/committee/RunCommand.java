package dev.idsig.cli.committee;

import dev.idsig.TrustBundle;
import dev.idsig.cli.io.Failure;
import dev.idsig.cli.io.Output;
import dev.idsig.cli.io.Terminal;
import dev.idsig.cli.options.Servers;
import dev.idsig.client.PkgClient;
import dev.idsig.client.RootKeys;
import dev.idsig.protocol.committee.CommitteeMessages.Commit;
import dev.idsig.protocol.committee.CommitteeMessages.Committed;
import dev.idsig.protocol.committee.CommitteeMessages.Confirm;
import dev.idsig.protocol.committee.CommitteeMessages.Confirmed;
import dev.idsig.protocol.committee.CommitteeMessages.Deal;
import dev.idsig.protocol.committee.CommitteeMessages.Dealt;
import dev.idsig.protocol.committee.CommitteeMessages.NodeInfo;
import dev.idsig.protocol.committee.CommitteeMessages.Prepare;
import dev.idsig.protocol.committee.CommitteeMessages.Prepared;
import dev.idsig.protocol.committee.CommitteeRecord;
import dev.idsig.protocol.committee.Plan;
import dev.idsig.protocol.committee.Seat;
import dev.idsig.protocol.committee.SignedRecord;
import dev.idsig.protocol.files.TextFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Relays a ceremony. It keeps nothing and is trusted with nothing, so it can be run again after a crash at any step. */
@Command(
        name = "run",
        description = {
            "Relay the ceremony of a plan that its nodes have approved. It needs no credential.",
            "If it fails, what is in force stays so, and it is safe to run again."
        },
        footer = "idsig committee run --output public plan.json")
final class RunCommand implements Runnable {
    private static final long POLL_MILLIS = 200;

    @Option(
            names = "--output",
            required = true,
            paramLabel = "FOLDER",
            description = "Gets root.pem, authority.pem and committee.jws. It is made if need be.")
    Path folder;

    @Option(
            names = "--wait",
            paramLabel = "SPAN",
            description = "How long the nodes get to sign the record and a bundle. Default: 2m")
    Duration wait = Duration.ofMinutes(2);

    @Mixin
    Servers servers;

    @Mixin
    Terminal terminal;

    @Parameters(paramLabel = "PLAN")
    String file;

    @Override
    public void run() {
        Plan plan = terminal.input(file).parse(TextFile.SMALL, Plan::read);
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new Failure("cannot make the folder " + folder, e);
        }
        requireNoOtherRoot(plan);
        Output root = output("root.pem", "a root key", "-----BEGIN PUBLIC KEY");
        Output authorities = output("authority.pem", "a file of authorities", "-----BEGIN IDSIG AUTHORITY");
        Output record = output("committee.jws", "a committee's record", "eyJ");

        NodeCalls calls = new NodeCalls(servers);
        try {
            relay(calls, plan);
        } catch (Failure e) {
            // Once one node has pledged or committed, the nodes finish by themselves.
            if (NodeCalls.askAll(plan.participants(), seat -> calls.info(seat.url())).stream()
                    .flatMap(asked -> asked.value().stream())
                    .noneMatch(node -> plan.id().equals(node.committed())
                            || recordOf(node, plan).isPresent())) {
                throw new Failure(
                        e.getMessage()
                                + ". Run it again, or give it up: have every participant run idsig committee withdraw before any node is taken down");
            }
        }
        SignedRecord signed = awaitRecord(calls, plan);
        CommitteeRecord made = signed.content();
        TrustBundle bundle = new PkgClient(
                        servers.connect(URI.create(made.lineup().nodes().get(0).url())))
                .bundle(RootKeys.fromPem(made.rootPem()))
                .bundle();
        record.write(signed.text() + "\n");
        root.write(made.rootPem());
        authorities.write(bundle.authorities().stream()
                .filter(entry -> entry.distrustedFrom() == null)
                .map(entry -> entry.authority().toPem())
                .collect(Collectors.joining()));

        terminal.println(
                "The committee of %s is in epoch %s, with %s of %s nodes. Wrote root.pem, authority.pem and committee.jws to %s."
                        .formatted(
                                made.domain(),
                                made.epoch(),
                                made.lineup().threshold(),
                                made.lineup().nodes().size(),
                                folder));
        if (plan.base() != null && plan.authority() != null) {
            String id =
                    made.readAuthorities().get(made.authorities().size() - 1).id();
            terminal.println("Authority " + id + " is new. It takes over once "
                    + made.lineup().threshold() + " operators have run: idsig authority activate " + id);
        }
    }

    /** Verifiers may have pinned the root that is there. */
    private void requireNoOtherRoot(Plan plan) {
        Path record = folder.resolve("committee.jws");
        if (Files.exists(record)) {
            CommitteeRecord there = recordIn(record);
            if (!there.plan().equals(plan.id())
                    && plan.baseRecord()
                            .filter(base -> base.content().hasRootOf(there)
                                    && there.epoch() < plan.lineup().epoch())
                            .isEmpty()) {
                throw new Failure(
                        record + " is of another committee or a later epoch, so it stays; name another folder");
            }
        } else if (Files.exists(folder.resolve("root.pem")) && plan.base() == null) {
            throw new Failure(folder.resolve("root.pem") + " exists, so it stays; name another folder");
        }
    }

    private static CommitteeRecord recordIn(Path file) {
        try {
            return SignedRecord.parse(TextFile.read(file, TextFile.SMALL)).content();
        } catch (IOException e) {
            throw new Failure("cannot read " + file, e);
        } catch (IllegalArgumentException e) {
            throw new Failure(file + ": " + e.getMessage());
        }
    }

    private Output output(String name, String kind, String start) {
        return new Output(
                folder.resolve(name).toString(),
                terminal,
                kind,
                text -> text.strip().startsWith(start));
    }

    private static void relay(NodeCalls calls, Plan plan) {
        List<Seat> all = plan.participants();
        List<Seat> dealers = all.stream()
                .filter(seat -> plan.dealers().contains(seat.index()))
                .toList();
        List<String> sealingKeys = step(
                "preparing",
                plan.lineup().nodes(),
                seat -> calls.post(seat, "prepare", new Prepare(plan.id()), Prepared.class)
                        .sealingKey());
        List<String> dealings = step(
                "dealing",
                dealers,
                seat -> calls.post(seat, "deal", new Deal(plan.id(), sealingKeys), Dealt.class)
                        .dealing());
        List<Confirmed> confirmed = step(
                "confirming",
                all,
                seat -> calls.post(seat, "confirm", new Confirm(plan.id(), dealings), Confirmed.class));
        List<String> confirmations =
                confirmed.stream().map(Confirmed::confirmation).toList();
        step(
                "committing",
                all,
                seat -> calls.post(
                        seat,
                        "commit",
                        Commit.of(plan, confirmed.get(all.indexOf(seat)).record(), confirmations),
                        Committed.class));
    }

    private static <T> List<T> step(String name, List<Seat> seats, Function<Seat, T> call) {
        List<NodeCalls.Outcome<T>> outcomes = NodeCalls.askAll(seats, call);
        List<String> problems = outcomes.stream()
                .filter(each -> each.value().isEmpty())
                .map(NodeCalls.Outcome::problem)
                .toList();
        if (!problems.isEmpty()) {
            throw new Failure("the ceremony stopped at " + name + ". " + String.join(". ", problems));
        }
        return outcomes.stream().map(each -> each.value().orElseThrow()).toList();
    }

    /** Any node could sign a record under a root of its own, so all must have the same. */
    private SignedRecord awaitRecord(NodeCalls calls, Plan plan) {
        long deadline = System.nanoTime() + wait.toNanos();
        while (true) {
            Map<String, SignedRecord> records = new HashMap<>();
            List<String> lacking = new ArrayList<>();
            for (NodeCalls.Outcome<NodeInfo> asked :
                    NodeCalls.askAll(plan.participants(), seat -> calls.info(seat.url()))) {
                Optional<SignedRecord> own = asked.value().flatMap(node -> recordOf(node, plan));
                own.ifPresent(signed -> records.put(signed.payload(), signed));
                boolean needsBundle =
                        plan.lineup().withIndex(asked.seat().index()).isPresent();
                if (asked.value().isEmpty()) {
                    lacking.add(asked.problem());
                } else if (own.isEmpty()
                        || (needsBundle
                                && asked.value()
                                        .map(NodeInfo::bundle)
                                        .filter(bundle ->
                                                bundle.epoch() == plan.lineup().epoch())
                                        .isEmpty())) {
                    lacking.add("node " + asked.seat().index() + " has no " + (own.isEmpty() ? "record" : "bundle")
                            + " of this ceremony");
                }
            }
            if (records.size() > 1) {
                throw new Failure(
                        "the nodes have different records for this plan, so one of them is dishonest; compare their public/committee.jws");
            }
            if (lacking.isEmpty()) {
                return records.values().iterator().next();
            }
            if (System.nanoTime() - deadline > 0) {
                throw new Failure("the ceremony is committed, but not finished; run it again once all nodes are up. "
                        + String.join(". ", lacking));
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
        }
    }

    private static Optional<SignedRecord> recordOf(NodeInfo node, Plan plan) {
        return NodeCalls.recordOf(node).filter(signed -> signed.content().plan().equals(plan.id()));
    }
}
