# Set `image` to where you pushed it, then: kubectl apply -f docker/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gridsolve
spec:
  selector:
    matchLabels: { app: gridsolve }
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  template:
    metadata:
      labels: { app: gridsolve }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      # The Service would otherwise set GRIDSOLVE_PORT and its like in every pod.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # The pause below, and the 9 s that a shutdown can take.
      terminationGracePeriodSeconds: 20
      containers:
        - name: gridsolve
          image: gridsolve:1.2.0
          # Behind an ingress that sets this header, and only there, tell clients apart by it:
          # env: [{ name: GRIDSOLVE_CLIENT_HEADER, value: X-Forwarded-For }]
          ports:
            - { name: http, containerPort: 8080 }
          resources:
            requests: { cpu: "1", memory: 1536Mi }
            limits: { cpu: "2", memory: 1536Mi }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Serves on while the pod leaves the Service. Needs Kubernetes 1.30.
            preStop:
              sleep: { seconds: 5 }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
---
apiVersion: v1
kind: Service
metadata:
  name: gridsolve
spec:
  selector: { app: gridsolve }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gridsolve
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: gridsolve }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
