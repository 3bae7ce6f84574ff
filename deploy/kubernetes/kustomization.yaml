# The pods of cluster mode. The stores and the ingress are yours. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: kindling
labels:
  - pairs:
      app.kubernetes.io/name: kindling
    includeSelectors: true
images:
  - name: kindling
    newName: registry.example.com/kindling
    newTag: "1"
resources:
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
# The name gets a hash of the content, so a changed setting rolls the pods.
configMapGenerator:
  - name: kindling
    files: [settings.yaml]
