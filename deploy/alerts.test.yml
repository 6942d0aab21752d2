# promtool test rules deploy/alerts.test.yml
# In each test, instance a is in trouble and b is not.
rule_files: [alerts.yml]

tests:
  - name: a service that stays down is named, and one that restarts is not
    interval: 1m
    input_series:
      - {series: 'up{job="idsig-service", instance="a"}', values: 1 0x9}
      - {series: 'up{job="idsig-service", instance="b"}', values: 1 1 1 1 0 0 1x5}
    alert_rule_test:
      - alertname: IdSigDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, job: idsig-service, instance: a}
            exp_annotations:
              summary: The service can't be scraped. It is down, or Prometheus has no valid credential.
              description: Check the process, and the API key with which Prometheus scrapes it.

  - name: a missing job counts as down
    interval: 1m
    input_series:
      - {series: 'up{job="another", instance="a"}', values: 1x9}
    alert_rule_test:
      - alertname: IdSigDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, job: idsig-service}
            exp_annotations:
              summary: The service can't be scraped. It is down, or Prometheus has no valid credential.
              description: Check the process, and the API key with which Prometheus scrapes it.

  - name: 503s count as refusals, and a caller's own errors don't
    interval: 1m
    input_series:
      - {series: 'http_server_requests_seconds_count{job="idsig-service", instance="a", uri="/v1/verify", status="200"}', values: 0+90x20}
      - {series: 'http_server_requests_seconds_count{job="idsig-service", instance="a", uri="/v1/verify", status="503"}', values: 0+10x20}
      - {series: 'http_server_requests_seconds_count{job="idsig-service", instance="b", uri="/v1/verify", status="200"}', values: 0+70x20}
      - {series: 'http_server_requests_seconds_count{job="idsig-service", instance="b", uri="/v1/verify", status="400"}', values: 0+28x20}
      - {series: 'http_server_requests_seconds_count{job="idsig-service", instance="b", uri="/v1/verify", status="503"}', values: 0+2x20}
    alert_rule_test:
      - alertname: IdSigRefusingRequests
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: Over 5% of requests get no verdict. The service is overloaded, or has no usable trust.
              description: Check first that the trust bundle has not expired, and then the number of cores and instances.

  - name: 2 slow requests in 100 are too many, and 1 in 200 is not
    interval: 1m
    input_series:
      - {series: 'http_server_requests_seconds_bucket{job="idsig-service", instance="a", uri="/v1/verify", le="1.0"}', values: 0+98x20}
      - {series: 'http_server_requests_seconds_bucket{job="idsig-service", instance="a", uri="/v1/verify", le="2.5"}', values: 0+100x20}
      - {series: 'http_server_requests_seconds_bucket{job="idsig-service", instance="a", uri="/v1/verify", le="+Inf"}', values: 0+100x20}
      - {series: 'http_server_requests_seconds_bucket{job="idsig-service", instance="b", uri="/v1/verify", le="1.0"}', values: 0+199x20}
      - {series: 'http_server_requests_seconds_bucket{job="idsig-service", instance="b", uri="/v1/verify", le="2.5"}', values: 0+200x20}
      - {series: 'http_server_requests_seconds_bucket{job="idsig-service", instance="b", uri="/v1/verify", le="+Inf"}', values: 0+200x20}
    alert_rule_test:
      - alertname: IdSigSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: One single request in a hundred takes over a second. Add cores or instances.
              description: Check first that the trust bundle has not expired, and then the number of cores and instances.

  - name: a tenth of real traffic is many rejections
    interval: 1m
    input_series:
      - {series: 'idsig_verdicts_total{instance="a", scheme="chch", status="VALID"}', values: 0+900x30}
      - {series: 'idsig_verdicts_total{instance="a", scheme="chch", status="INVALID"}', values: 0+100x30}
    alert_rule_test:
      - alertname: IdSigManyRejections
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over 5% of signatures are not valid. Group idsig_verdicts_total by status for the cause.
              description: Devices may have stopped renewing their keys. `idsig fleet --state overdue` lists those.

  - name: a hundredth is not
    interval: 1m
    input_series:
      - {series: 'idsig_verdicts_total{instance="a", scheme="chch", status="VALID"}', values: 0+9900x30}
      - {series: 'idsig_verdicts_total{instance="an application of the starter", status="valid"}', values: 0+9900x30}
      - {series: 'idsig_verdicts_total{instance="a", scheme="chch", status="INVALID"}', values: 0+100x30}
    alert_rule_test:
      - alertname: IdSigManyRejections
        eval_time: 25m
        exp_alerts: []

  - name: nor is half of a trickle
    interval: 1m
    input_series:
      - {series: 'idsig_verdicts_total{instance="a", scheme="chch", status="VALID"}', values: 0+1x30}
      - {series: 'idsig_verdicts_total{instance="a", scheme="chch", status="INVALID"}', values: 0+1x30}
    alert_rule_test:
      - alertname: IdSigManyRejections
        eval_time: 25m
        exp_alerts: []

  - name: the slow back end is named
    interval: 1m
    input_series:
      - {series: 'idsig_backend{instance="a", name="java"}', values: 1x5}
      - {series: 'idsig_backend{instance="b", name="native"}', values: 1x5}
    alert_rule_test:
      - alertname: IdSigJavaBackend
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, name: java}
            exp_annotations:
              summary: The service runs without blst, over ten times slower.
              description: Find out why native code is off. See docs/java.md#native-code.

  - name: one refused bundle is an alarm at once, and one failed fetch is none
    interval: 1m
    input_series:
      - {series: 'idsig_trust_refreshes_total{instance="a", outcome="refused"}', values: 0 0 1 1}
      - {series: 'idsig_trust_refreshes_total{instance="b", outcome="refused"}', values: 0x3}
      - {series: 'idsig_trust_refreshes_total{instance="b", outcome="failed"}', values: 0 0 1 1}
    alert_rule_test:
      - alertname: IdSigBundleRefused
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a, outcome: refused}
            exp_annotations:
              summary: A trust bundle was rolled back or badly signed. The PKG was restored from a backup, or this is an attack.
              description: If the PKG was restored, see docs/recovery.md#restore. Otherwise someone may be posing as it.

  - name: refreshes that keep failing are named, and an unchanged bundle counts as fresh
    interval: 1m
    input_series:
      - {series: 'idsig_trust_refreshes_total{instance="a", outcome="applied"}', values: 1x20}
      - {series: 'idsig_trust_refreshes_total{instance="a", outcome="unchanged"}', values: 7x20}
      - {series: 'idsig_trust_refreshes_total{instance="a", outcome="failed"}', values: 0+2x20}
      - {series: 'idsig_trust_refreshes_total{instance="b", outcome="applied"}', values: 1x20}
      - {series: 'idsig_trust_refreshes_total{instance="b", outcome="unchanged"}', values: 0+2x20}
    alert_rule_test:
      - alertname: IdSigBundleNotRefreshed
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: No refresh of the trust bundle has worked for 15 minutes, so new revocations are missed.
              description: Check the PKG, and the network between it and this instance.

  - name: a bundle near its end is named
    interval: 1m
    input_series:
      - {series: 'idsig_trust_bundle_expires_in_seconds{instance="a"}', values: 14500-60x5}
      - {series: 'idsig_trust_bundle_expires_in_seconds{instance="b"}', values: 80000-60x5}
    alert_rule_test:
      - alertname: IdSigBundleExpiring
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: The trust bundle expires within 4 hours, and then there are no verdicts.
              description: Check the PKG, and the network to it. This rule assumes that a bundle lasts 24 hours.

  - name: an instance that stays behind is named, and one that is a minute late is not
    interval: 1m
    input_series:
      - {series: 'idsig_trust_bundle_sequence{job="idsig-service", instance="a"}', values: 4x20}
      - {series: 'idsig_trust_bundle_sequence{job="idsig-service", instance="b"}', values: 5x12 6x8}
      - {series: 'idsig_trust_bundle_sequence{job="idsig-service", instance="c"}', values: 5x11 6x9}
    alert_rule_test:
      - alertname: IdSigBundleBehind
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, job: idsig-service, instance: a}
            exp_annotations:
              summary: This instance holds an older trust bundle than another does.
              description: Check the PKG, and the network between it and this instance.

  - name: a bundle that was not saved is named
    interval: 1m
    input_series:
      - {series: 'idsig_trust_save_failures_total{instance="a"}', values: 0 1x5}
      - {series: 'idsig_trust_save_failures_total{instance="b"}', values: 0x6}
    alert_rule_test:
      - alertname: IdSigBundleNotSaved
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: The trust bundle can't be written to idsig.data-dir, so a restart would forget it.
              description: Check the free space and the permissions of that folder.

  - name: a lasting pause is named, and a short one is not
    interval: 1m
    input_series:
      - {series: 'idsig_kafka_pauses_total{instance="a", cause="trust"}', values: 0+6x20}
      - {series: 'idsig_kafka_pauses_total{instance="b", cause="overload"}', values: 0x10 9x10}
    alert_rule_test:
      - alertname: IdSigKafkaPaused
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a, cause: trust}
            exp_annotations:
              summary: Kafka records keep being put back. The label cause says why.
              description: Read the service's log, and check the brokers.

  - name: consumers that lost the brokers, never reached them, or stopped are named
    interval: 1m
    input_series:
      - {series: 'idsig_kafka_records_total{instance="a", outcome="valid"}', values: 0x10}
      - {series: 'idsig_kafka_records_total{instance="never", outcome="valid"}', values: 0x10}
      - {series: 'idsig_kafka_records_total{instance="stopped", outcome="valid"}', values: 0x10}
      - {series: 'idsig_kafka_records_total{instance="b", outcome="valid"}', values: 0x10}
      - {series: 'kafka_consumer_coordinator_last_heartbeat_seconds_ago{instance="a"}', values: 0+60x10}
      - {series: 'kafka_consumer_coordinator_last_heartbeat_seconds_ago{instance="never"}', values: -1x10}
      - {series: 'kafka_consumer_coordinator_last_heartbeat_seconds_ago{instance="b"}', values: 2x10}
    alert_rule_test:
      - alertname: IdSigKafkaNotConsuming
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: This instance is in no consumer group. It can't reach the brokers, or its consumers have stopped.
              description: Read the service's log, and check the brokers.
          - exp_labels: {severity: critical, instance: never}
            exp_annotations:
              summary: This instance is in no consumer group. It can't reach the brokers, or its consumers have stopped.
              description: Read the service's log, and check the brokers.
          - exp_labels: {severity: critical, instance: stopped}
            exp_annotations:
              summary: This instance is in no consumer group. It can't reach the brokers, or its consumers have stopped.
              description: Read the service's log, and check the brokers.

  - name: a lasting lag is named, and one that is worked off is not
    interval: 1m
    input_series:
      - {series: 'kafka_consumer_fetch_manager_records_lag_max{job="idsig-service", instance="a"}', values: 2000000x15}
      - {series: 'kafka_consumer_fetch_manager_records_lag_max{job="idsig-service", instance="b"}', values: 2000000-200000x10}
    alert_rule_test:
      - alertname: IdSigKafkaLagging
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: A partition is over a million records behind. Add instances, up to one consumer for each partition.
              description: Check first that the trust bundle has not expired, and then the number of cores, instances and partitions.

  - name: a stand-in is named, and a rejected record is not
    interval: 1m
    input_series:
      - {series: 'idsig_kafka_records_total{instance="a", outcome="stand_in"}', values: 0 1 1}
      - {series: 'idsig_kafka_records_total{instance="b", outcome="stand_in"}', values: 0x2}
      - {series: 'idsig_kafka_records_total{instance="b", outcome="rejected"}', values: 0 1 2}
    alert_rule_test:
      - alertname: IdSigKafkaStandIns
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, outcome: stand_in}
            exp_annotations:
              summary: A record was too large or unfit to pass on, and is now in the input topic alone. The log gives its offset.
              description: Read the service's log, and check the brokers. See docs/kafka.md#delivery.

  - name: the PKG, when a scrape has failed for 2 minutes
    interval: 1m
    input_series:
      - {series: 'up{job="idsig-pkg", instance="a"}', values: 1 0x29}
      - {series: 'up{job="idsig-pkg", instance="b"}', values: 1x30}
    alert_rule_test:
      - alertname: IdSigPkgDown
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: critical, job: idsig-pkg, instance: a}
            exp_annotations:
              summary: The PKG can't be scraped. It is down, or Prometheus has no valid credential.
              description: Check the process, and the API key with which Prometheus scrapes it.

  - name: the PKG, when over 5% of requests get a 5xx
    interval: 1m
    input_series:
      - {series: 'http_server_requests_seconds_count{job="idsig-pkg", instance="a", uri="/v1/keys", status="200"}', values: 0+90x30}
      - {series: 'http_server_requests_seconds_count{job="idsig-pkg", instance="b", uri="/v1/keys", status="200"}', values: 0+99x30}
      - {series: 'http_server_requests_seconds_count{job="idsig-pkg", instance="a", uri="/v1/keys", status="503"}', values: 0+10x30}
      - {series: 'http_server_requests_seconds_count{job="idsig-pkg", instance="b", uri="/v1/keys", status="503"}', values: 0+1x30}
    alert_rule_test:
      - alertname: IdSigPkgFailing
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: Over 5% of requests to the PKG fail. Look at its database.
              description: Read the PKG's log, and check the database.

  - name: the PKG, when a replica can't read the database, even if nobody is calling it
    interval: 1m
    input_series:
      - {series: 'idsig_pkg_bundle_sequence{job="idsig-pkg", instance="a"}', values: 7 NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN}
      - {series: 'idsig_pkg_bundle_sequence{job="idsig-pkg", instance="b"}', values: 7x30}
    alert_rule_test:
      - alertname: IdSigPkgNoDatabase
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: critical, job: idsig-pkg, instance: a}
            exp_annotations:
              summary: The PKG can't read its database.
              description: Read the PKG's log, and check the database.

  - name: the PKG, when the active authority is distrusted
    interval: 1m
    input_series:
      - {series: 'idsig_pkg_authorities{job="idsig-pkg", instance="a", state="active", distrusted="true"}', values: 1x30}
      - {series: 'idsig_pkg_authorities{job="idsig-pkg", instance="b", state="active", distrusted="true"}', values: 0x30}
    alert_rule_test:
      - alertname: IdSigPkgNotIssuing
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: critical, job: idsig-pkg, instance: a, state: active, distrusted: "true"}
            exp_annotations:
              summary: The active authority is distrusted, so no device can renew. Activate another.
              description: See docs/recovery.md#recover-from-a-leaked-master-secret.

  - name: the PKG, when its clock differs from Prometheus's by over 30 seconds
    interval: 1m
    input_series:
      - {series: 'idsig_pkg_clock_seconds{job="idsig-pkg", instance="a"}', values: 45+60x30}
      - {series: 'idsig_pkg_clock_seconds{job="idsig-pkg", instance="b"}', values: 5+60x30}
    alert_rule_test:
      - alertname: IdSigPkgClockOff
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: critical, job: idsig-pkg, instance: a}
            exp_annotations:
              summary: The PKG's clock differs from Prometheus's by over 30 seconds.
              description: Check both clocks. If the PKG's was ahead, see docs/recovery.md#after-the-clock-ran-ahead.

  - name: the PKG, when over 30 requests a minute are refused
    interval: 1m
    input_series:
      - {series: 'idsig_pkg_refusals_total{job="idsig-pkg", instance="a", status="401"}', values: 0+60x30}
      - {series: 'idsig_pkg_refusals_total{job="idsig-pkg", instance="b", status="401"}', values: 0+5x30}
    alert_rule_test:
      - alertname: IdSigPkgManyRefusals
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: The PKG refuses over 30 callers a minute. Look at request.refused in its audit log.
              description: Run `idsig audit --action request.refused` to see the refusals.

  - name: the PKG, when over 1% of the names that have keys are overdue
    interval: 1m
    input_series:
      - {series: 'idsig_pkg_fleet{job="idsig-pkg", instance="a", state="overdue"}', values: 20x30}
      - {series: 'idsig_pkg_fleet{job="idsig-pkg", instance="b", state="overdue"}', values: 5x30}
      - {series: 'idsig_pkg_fleet{job="idsig-pkg", instance="a", state="active"}', values: 980x30}
      - {series: 'idsig_pkg_fleet{job="idsig-pkg", instance="b", state="active"}', values: 995x30}
    alert_rule_test:
      - alertname: IdSigPkgDevicesOverdue
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: Over 1% of the fleet has stopped renewing its keys.
              description: Run `idsig fleet --state overdue` to list those devices.

  - name: the PKG, when the bundle has over 160,000 revocations
    interval: 1m
    input_series:
      - {series: 'idsig_pkg_bundle_revocations{job="idsig-pkg", instance="a"}', values: 170000x30}
      - {series: 'idsig_pkg_bundle_revocations{job="idsig-pkg", instance="b"}', values: 9x30}
    alert_rule_test:
      - alertname: IdSigPkgBundleFilling
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning, job: idsig-pkg, instance: a}
            exp_annotations:
              summary: From 200,000 revocations on, only an administrator of every name can add one.
              description: The bundle holds 400,000 revocations at most. See docs/fleet.md#revoke.

  - name: the PKG, when a request has waited for a second person for 15 minutes
    interval: 1m
    input_series:
      - {series: 'idsig_pkg_approvals_open{job="idsig-pkg", instance="a"}', values: 1x30}
      - {series: 'idsig_pkg_approvals_open{job="idsig-pkg", instance="b"}', values: 1x5 0x24}
    alert_rule_test:
      - alertname: IdSigPkgApprovalWaiting
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning, job: idsig-pkg, instance: a}
            exp_annotations:
              summary: A request is waiting for a second person.
              description: Run `idsig approval list` to see it.
