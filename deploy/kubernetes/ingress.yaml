apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: antehall
spec:
  tls:
    - hosts: [play.example.com]
      secretName: antehall-tls
  rules:
    - host: play.example.com
      http:
        paths:
          - path: /  # Or the nodes' ANTEHALL_BASE_PATH, with no rewrite.
            pathType: Prefix
            backend:
              service:
                name: antehall
                port: {name: http}
