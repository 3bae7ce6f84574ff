apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: kindling
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: kindling
  minReplicas: 3
  maxReplicas: 12 # each pod takes PostgreSQL connections; see docs/deployment.md
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 60
  behavior:
    # A new JVM is busy compiling, which must not be taken for more load.
    scaleUp:
      stabilizationWindowSeconds: 60
    # Every pod that goes sends its sockets to the others.
    scaleDown:
      stabilizationWindowSeconds: 600
      policies:
        - type: Pods
          value: 1
          periodSeconds: 120
