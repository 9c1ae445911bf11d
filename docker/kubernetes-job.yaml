# One count as an Indexed Job. Pod i prints part i. Set `image` to where you pushed it, then:
#   kubectl create configmap gridsolve-board --from-file=board=board.csv
#   kubectl apply -f docker/kubernetes-job.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: gridsolve-count
spec:
  completionMode: Indexed
  completions: 16 # the same as --parts below
  parallelism: 4
  backoffLimitPerIndex: 3
  podFailurePolicy:
    rules:
      # Bad input, or too little memory, would only fail again.
      - action: FailJob
        onExitCodes: { operator: In, values: [2, 3] }
      # A pod that is evicted or preempted runs again without using up a try.
      - action: Ignore
        onPodConditions: [{ type: DisruptionTarget, status: "True" }]
  template:
    spec:
      restartPolicy: Never
      enableServiceLinks: false
      automountServiceAccountToken: false
      containers:
        - name: gridsolve
          image: gridsolve:1.2.0
          args:
            - chessboard
            - --k=full
            - --parts=16
            - --part=$(JOB_COMPLETION_INDEX)
            - --timeout-ms=none
            - --memory-mb=960 # a sixteenth below the limit
            - --progress
            - /input/board
          # The threads follow the limit on processors.
          resources:
            limits: { cpu: "1", memory: 1Gi }
          volumeMounts:
            - { name: input, mountPath: /input, readOnly: true }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
      volumes:
        - name: input
          configMap: { name: gridsolve-board }
