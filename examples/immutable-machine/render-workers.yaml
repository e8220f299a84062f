apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: invoices-render
  namespace: billing
spec:
  clusterName: invoices
  replicas: 2
  selector:
    matchLabels:
      pool: invoices-render
  template:
    metadata:
      labels:
        pool: invoices-render
    spec:
      clusterName: invoices
      version: v1.33.4
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: invoices-render
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AzureMachineTemplate
        name: invoices-render
---
# This worker runs out of memory and disk at the end of each month.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureMachine
metadata:
  name: invoices-render-k8w2d
  namespace: billing
spec:
  vmSize: Standard_E8s_v5
  osDisk:
    osType: Linux
    diskSizeGB: 512
