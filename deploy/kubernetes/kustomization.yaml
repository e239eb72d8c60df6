apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [deployment.yaml, disruption-budget.yaml, service.yaml, ingress.yaml]
images:
  - name: antehall
    newName: example.com/antehall  # Where you pushed the image.
    newTag: 0.2.0
