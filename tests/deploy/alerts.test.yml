# For `promtool test rules`: each alert fires on its fault, and none on a healthy node.
rule_files: [../../deploy/monitoring/alerts.yml]

tests:
  - name: a healthy node, restarted once
    interval: 1m
    input_series:
      - {series: 'up{job="antehall"}', values: 1x9 0 1x9}
      - {series: 'antehall_ready{node="a"}', values: 1x9 0 1x9}
      - {series: 'antehall_rewinds_total{node="a"}', values: 3x9 0x10}
      - {series: 'antehall_store_nearly_full{node="a"}', values: 0x20}
      - {series: 'antehall_database_up{node="a"}', values: 1x9 0 1x9}
      - {series: 'antehall_games_due{node="a"}', values: 20x9 3000 20x9}
      - {series: 'process_start_time_seconds{node="a"}', values: 1x9 600x10}
      - {series: 'antehall_commands_total{type="buy",outcome="ok"}', values: 0+900x20}
      - {series: 'antehall_commands_total{type="buy",outcome="WRONG_PHASE"}', values: 0+99x20}
      - {series: 'antehall_commands_total{type="buy",outcome="UNAVAILABLE"}', values: 0+1x20}
      - {series: 'antehall_move_seconds_bucket{le="0.01"}', values: 0+900x20}
      - {series: 'antehall_move_seconds_bucket{le="+Inf"}', values: 0+900x20}
      - {series: 'antehall_loop_lag_seconds_bucket{le="0.01"}', values: 0+600x20}
      - {series: 'antehall_loop_lag_seconds_bucket{le="+Inf"}', values: 0+600x20}
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[20m])
        eval_time: 20m
        exp_samples: []

  - name: a node in every kind of trouble
    interval: 1m
    input_series:
      - {series: 'up{job="antehall"}', values: 0x20}
      - {series: 'antehall_ready{node="a"}', values: 0x20}
      - {series: 'antehall_rewinds_total{node="a"}', values: 0x15 1x4}
      - {series: 'antehall_store_nearly_full{node="a"}', values: 1x20}
      - {series: 'antehall_database_up{node="a"}', values: 0x20}
      - {series: 'antehall_games_due{node="a"}', values: 0+1500x20}
      - {series: 'process_start_time_seconds{node="a"}', values: 0+60x20}
      - {series: 'antehall_commands_total{type="ping",outcome="ok"}', values: 0+9000x20}
      - {series: 'antehall_commands_total{type="buy",outcome="ok"}', values: 0+900x20}
      - {series: 'antehall_commands_total{type="buy",outcome="UNAVAILABLE"}', values: 0+20x20}
      - {series: 'antehall_move_seconds_bucket{le="0.5"}', values: 0+800x20}
      - {series: 'antehall_move_seconds_bucket{le="+Inf"}', values: 0+900x20}
      - {series: 'antehall_loop_lag_seconds_bucket{le="0.1"}', values: 0+300x20}
      - {series: 'antehall_loop_lag_seconds_bucket{le="+Inf"}', values: 0+600x20}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="AntehallDown"}', value: 1}
          - {labels: '{alertname="AntehallLostMoves"}', value: 1}
          - {labels: '{alertname="AntehallCommandsFailing"}', value: 1}
          - {labels: '{alertname="AntehallStoreNearlyFull"}', value: 1}
          - {labels: '{alertname="AntehallDatabaseAway"}', value: 1}
          - {labels: '{alertname="AntehallGamesNotRecorded"}', value: 1}
          - {labels: '{alertname="AntehallNodeDown"}', value: 1}
          - {labels: '{alertname="AntehallNodeNotReady"}', value: 1}
          - {labels: '{alertname="AntehallNodeRestarting"}', value: 1}
          - {labels: '{alertname="AntehallSlowMoves"}', value: 1}
          - {labels: '{alertname="AntehallNodeOverloaded"}', value: 1}
