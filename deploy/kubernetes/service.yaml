apiVersion: v1
kind: Service
metadata:
  name: kindling
spec:
  ports:
    - name: http
      port: 80
      targetPort: http
