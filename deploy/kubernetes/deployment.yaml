apiVersion: apps/v1
kind: Deployment
metadata:
  name: kindling
spec:
  # No replicas: the autoscaler owns the count, and every apply would reset it.
  minReadySeconds: 15
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 0
  template:
    spec:
      # The Service would add variables that begin with KINDLING_, and unknown ones stop the start.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # Covers preStop, server.drain and server.shutdownGrace, and then closing the stores.
      terminationGracePeriodSeconds: 90
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: kindling
          matchLabelKeys: [pod-template-hash]
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: kindling
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: kindling
          image: kindling
          args: [serve, --config, /etc/kindling/settings.yaml]
          env:
            # With no processor limit, the JVM would size its thread pools for the whole node.
            - name: JDK_JAVA_OPTIONS
              value: -XX:MaxRAMPercentage=50 -XX:ActiveProcessorCount=4
          envFrom:
            - secretRef:
                name: kindling
          ports:
            - name: http
              containerPort: 8080
          resources:
            # No processor limit, since throttling would stall the event loops.
            requests:
              cpu: "2"
              memory: 4Gi
              ephemeral-storage: 2Gi
            limits:
              memory: 4Gi
          # The port opens once the stores are reached and their schemas are current.
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          # Ignores the stores: a restart would not bring one back, and would drop every socket.
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          lifecycle:
            # Lets the ingress drop this pod first, so that drained sockets reconnect elsewhere.
            preStop:
              sleep: {seconds: 5}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: settings, mountPath: /etc/kindling, readOnly: true}
            - {name: authorities, mountPath: /etc/kindling-ca, readOnly: true}
            - {name: scratch, mountPath: /var/lib/kindling}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: settings
          configMap: {name: kindling}
        - name: authorities
          secret: {secretName: kindling-ca, optional: true}
        # Holds uploads under way: photos.maxUploads of 25 MiB each, and their conversions.
        - name: scratch
          emptyDir: {sizeLimit: 4Gi}
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
