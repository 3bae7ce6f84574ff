apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kindling
spec:
  maxUnavailable: 1
  # Otherwise an outage of PostgreSQL, which leaves every pod unready, would block node drains.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: kindling
