package dev.idsig.pkg.committee;

import dev.idsig.pkg.node.NodeStore;

/** The names under which a node keeps things in its {@link NodeStore}. */
final class Slots {
    /** The plan that its operator approved last. */
    static final String PLAN = NodeStore.APPROVED;

    /** The confirmations of the plan that it has committed. */
    static final String COMMIT = "ceremony/commit";

    /** The same of the plan that it has pledged, with the pledges that it knows of. */
    static final String PLEDGE = "ceremony/pledge";
    /** The seed of the key with which it votes in this epoch. */
    static final String BALLOT_KEY = "ballot-key";
    /** The last plan for whose epoch it holds all that the epoch before may have put into a bundle. */
    static final String HANDOVER = "handover";

    private static final String CONFIRMED_PLAN = "/confirmed-plan";

    private Slots() {}

    /** Whether a signed record settles it. */
    static boolean isOfCeremony(String name) {
        return name.startsWith("ceremony/");
    }

    /** It is deleted once the node has opened its values, so that a later theft can't open the dealings. */
    static String sealingSecret(String plan) {
        return "ceremony/" + plan + "/sealing-secret";
    }

    static String sealingKey(String plan) {
        return "ceremony/" + plan + "/sealing-key";
    }

    static String pendingBallotKey(String plan) {
        return "ceremony/" + plan + "/" + BALLOT_KEY;
    }

    static String confirmedPlan(String plan) {
        return "ceremony/" + plan + CONFIRMED_PLAN;
    }

    static boolean isConfirmedPlan(String name) {
        return name.endsWith(CONFIRMED_PLAN);
    }

    static String dealing(String plan) {
        return "ceremony/" + plan + "/dealing";
    }

    static String confirmed(String plan) {
        return "ceremony/" + plan + "/confirmed";
    }

    static String pendingShare(String plan, String secret) {
        return "ceremony/" + plan + "/" + share(secret);
    }

    static String share(String secret) {
        return "share/" + secret;
    }
}
