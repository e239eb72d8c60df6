apiVersion: apps/v1
kind: Deployment
metadata:
  name: antehall
spec:
  replicas: 3
  minReadySeconds: 5
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: antehall}
  template:
    metadata:
      labels: {app.kubernetes.io/name: antehall}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9100"
    spec:
      # ANTEHALL_DRAIN_DELAY, and then the drain itself.
      terminationGracePeriodSeconds: 30
      # Or the Service would set ANTEHALL_PORT to tcp://..., which the server reads as --port.
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: antehall}
      containers:
        - name: antehall
          image: antehall
          ports:
            - {name: http, containerPort: 8000}
            - {name: metrics, containerPort: 9100}
          env:
            - name: ANTEHALL_REDIS_URL
              valueFrom:
                secretKeyRef: {name: antehall, key: redis-url}
            - name: ANTEHALL_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: antehall-records, key: url, optional: true}
            - name: ANTEHALL_NODE_ID
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            # Narrow this to the network of your ingress controller's pods.
            - {name: ANTEHALL_TRUSTED_PROXIES, value: 10.0.0.0/8}
            # Long enough for the ingress to stop sending players here.
            - {name: ANTEHALL_DRAIN_DELAY, value: "10"}
            - {name: ANTEHALL_METRICS_PORT, value: "9100"}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 3
          # Not /readyz: restarting a node does not bring Redis back.
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          # A node uses one core. A CPU limit would stall all its rooms at once.
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
