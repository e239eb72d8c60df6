# docs/operations.md has the runbook. Only AntehallNodeDown depends on the job's name.
groups:
  - name: antehall
    rules:
      - alert: AntehallDown
        expr: absent(antehall_ready == 1)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No node is ready. Look at Redis first, with `antehall doctor`.

      - alert: AntehallLostMoves
        expr: increase(antehall_rewinds_total[10m]) > 0
        labels: {severity: critical}
        annotations:
          summary: Redis lost acknowledged changes. The log of {{ $labels.node }} names the rooms.

      - alert: AntehallCommandsFailing
        expr: >
          sum(rate(antehall_commands_total{outcome=~"UNAVAILABLE|INTERNAL"}[5m]))
          / sum(rate(antehall_commands_total{type!="ping"}[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The server fails {{ $value | humanizePercentage }} of commands.

      - alert: AntehallStoreNearlyFull
        expr: max(antehall_store_nearly_full) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: New rooms are refused. Raise Redis's maxmemory.

      - alert: AntehallDatabaseAway
        expr: antehall_database_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.node }} cannot use the records. Finished games pile up in Redis."

      - alert: AntehallGamesNotRecorded
        expr: antehall_games_due > 1000
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.node }} records games more slowly than they end."

      - alert: AntehallNodeDown
        expr: up{job="antehall"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: AntehallNodeNotReady
        expr: antehall_ready == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.node }} is stuck, or cannot reach Redis."

      - alert: AntehallNodeRestarting
        expr: changes(process_start_time_seconds[15m]) > 2 and antehall_ready
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.node }} keeps restarting."

      - alert: AntehallSlowMoves
        expr: histogram_quantile(0.99, sum by (le) (rate(antehall_move_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One move in a hundred takes over 250 ms. Compare commit time with loop lag.

      - alert: AntehallNodeOverloaded
        expr: histogram_quantile(0.9, rate(antehall_loop_lag_seconds_bucket[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.node }} is short of CPU. Add nodes."
