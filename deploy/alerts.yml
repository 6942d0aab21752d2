# Prometheus alert rules for the jobs idsig-service and idsig-pkg. See docs/monitoring.md.
groups:
  - name: idsig-service
    rules:
      - alert: IdSigDown
        expr: up{job="idsig-service"} == 0 or absent(up{job="idsig-service"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The service can't be scraped. It is down, or Prometheus has no valid credential.
          description: Check the process, and the API key with which Prometheus scrapes it.

      - alert: IdSigRefusingRequests
        expr: |
          sum by (instance) (rate(http_server_requests_seconds_count{job="idsig-service", uri=~"/v1/.*", status=~"5.."}[5m]))
            / sum by (instance) (rate(http_server_requests_seconds_count{job="idsig-service", uri=~"/v1/.*"}[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 5% of requests get no verdict. The service is overloaded, or has no usable trust.
          description: Check first that the trust bundle has not expired, and then the number of cores and instances.

      - alert: IdSigSlow
        expr: |
          histogram_quantile(0.99,
            sum by (instance, le) (rate(http_server_requests_seconds_bucket{job="idsig-service", uri="/v1/verify"}[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One single request in a hundred takes over a second. Add cores or instances.
          description: Check first that the trust bundle has not expired, and then the number of cores and instances.

      - alert: IdSigManyRejections
        expr: |
          sum(rate(idsig_verdicts_total{scheme!="", status!="VALID"}[10m])) / sum(rate(idsig_verdicts_total{scheme!=""}[10m])) > 0.05
            and sum(rate(idsig_verdicts_total{scheme!="", status!="VALID"}[10m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of signatures are not valid. Group idsig_verdicts_total by status for the cause.
          description: Devices may have stopped renewing their keys. `idsig fleet --state overdue` lists those.

      - alert: IdSigJavaBackend
        expr: idsig_backend{name!="native"} == 1
        labels: {severity: warning}
        annotations:
          summary: The service runs without blst, over ten times slower.
          description: Find out why native code is off. See docs/java.md#native-code.

  - name: idsig-trust
    rules:
      - alert: IdSigBundleRefused
        expr: increase(idsig_trust_refreshes_total{outcome="refused"}[10m]) > 0
        labels: {severity: critical}
        annotations:
          summary: A trust bundle was rolled back or badly signed. The PKG was restored from a backup, or this is an attack.
          description: If the PKG was restored, see docs/recovery.md#restore. Otherwise someone may be posing as it.

      - alert: IdSigBundleNotRefreshed
        expr: |
          sum by (instance) (increase(idsig_trust_refreshes_total{outcome=~"applied|unchanged"}[10m])) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: No refresh of the trust bundle has worked for 15 minutes, so new revocations are missed.
          description: Check the PKG, and the network between it and this instance.

      - alert: IdSigBundleExpiring
        expr: idsig_trust_bundle_expires_in_seconds < 4 * 3600
        labels: {severity: critical}
        annotations:
          summary: The trust bundle expires within 4 hours, and then there are no verdicts.
          description: Check the PKG, and the network to it. This rule assumes that a bundle lasts 24 hours.

      - alert: IdSigBundleBehind
        expr: idsig_trust_bundle_sequence < on (job) group_left () max by (job) (idsig_trust_bundle_sequence)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: This instance holds an older trust bundle than another does.
          description: Check the PKG, and the network between it and this instance.

      - alert: IdSigBundleNotSaved
        expr: increase(idsig_trust_save_failures_total[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: The trust bundle can't be written to idsig.data-dir, so a restart would forget it.
          description: Check the free space and the permissions of that folder.

  - name: idsig-kafka
    rules:
      - alert: IdSigKafkaPaused
        expr: increase(idsig_kafka_pauses_total[3m]) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Kafka records keep being put back. The label cause says why.
          description: Read the service's log, and check the brokers.

      # The gauges go away with the consumers. They are -1 until the first heartbeat.
      - alert: IdSigKafkaNotConsuming
        expr: |
          count by (instance) (idsig_kafka_records_total)
            unless on (instance) (kafka_consumer_coordinator_last_heartbeat_seconds_ago >= 0 < 60)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: This instance is in no consumer group. It can't reach the brokers, or its consumers have stopped.
          description: Read the service's log, and check the brokers.

      - alert: IdSigKafkaLagging
        expr: max by (instance) (kafka_consumer_fetch_manager_records_lag_max{job="idsig-service"}) > 1e6
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A partition is over a million records behind. Add instances, up to one consumer for each partition.
          description: Check first that the trust bundle has not expired, and then the number of cores, instances and partitions.

      - alert: IdSigKafkaStandIns
        expr: increase(idsig_kafka_records_total{outcome="stand_in"}[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: A record was too large or unfit to pass on, and is now in the input topic alone. The log gives its offset.
          description: Read the service's log, and check the brokers. See docs/kafka.md#delivery.

  - name: idsig-pkg
    rules:
      - alert: IdSigPkgDown
        expr: up{job="idsig-pkg"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The PKG can't be scraped. It is down, or Prometheus has no valid credential.
          description: Check the process, and the API key with which Prometheus scrapes it.

      - alert: IdSigPkgFailing
        expr: |
          sum by (instance) (rate(http_server_requests_seconds_count{job="idsig-pkg", uri=~"/v1/.*", status=~"5.."}[5m]))
            / sum by (instance) (rate(http_server_requests_seconds_count{job="idsig-pkg", uri=~"/v1/.*"}[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 5% of requests to the PKG fail. Look at its database.
          description: Read the PKG's log, and check the database.

      - alert: IdSigPkgNoDatabase
        expr: idsig_pkg_bundle_sequence != idsig_pkg_bundle_sequence # only NaN differs from itself
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The PKG can't read its database.
          description: Read the PKG's log, and check the database.

      - alert: IdSigPkgNotIssuing
        expr: idsig_pkg_authorities{state="active", distrusted="true"} > 0
        labels: {severity: critical}
        annotations:
          summary: The active authority is distrusted, so no device can renew. Activate another.
          description: See docs/recovery.md#recover-from-a-leaked-master-secret.

      - alert: IdSigPkgClockOff
        expr: abs(idsig_pkg_clock_seconds - timestamp(idsig_pkg_clock_seconds)) > 30
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The PKG's clock differs from Prometheus's by over 30 seconds.
          description: Check both clocks. If the PKG's was ahead, see docs/recovery.md#after-the-clock-ran-ahead.

      - alert: IdSigPkgManyRefusals
        expr: sum by (instance) (rate(idsig_pkg_refusals_total[10m])) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The PKG refuses over 30 callers a minute. Look at request.refused in its audit log.
          description: Run `idsig audit --action request.refused` to see the refusals.

      - alert: IdSigPkgDevicesOverdue
        expr: |
          sum by (instance) (idsig_pkg_fleet{state="overdue"})
            / sum by (instance) (idsig_pkg_fleet{state=~"active|overdue"}) > 0.01
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Over 1% of the fleet has stopped renewing its keys.
          description: Run `idsig fleet --state overdue` to list those devices.

      - alert: IdSigPkgBundleFilling
        expr: idsig_pkg_bundle_revocations > 160000
        labels: {severity: warning}
        annotations:
          summary: From 200,000 revocations on, only an administrator of every name can add one.
          description: The bundle holds 400,000 revocations at most. See docs/fleet.md#revoke.

      - alert: IdSigPkgApprovalWaiting
        expr: idsig_pkg_approvals_open > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A request is waiting for a second person.
          description: Run `idsig approval list` to see it.
