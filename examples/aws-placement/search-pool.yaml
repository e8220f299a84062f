# A pool of memory-heavy nodes for the search index.
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachinePool
metadata:
  name: shop-search
  namespace: storefront
spec:
  clusterName: shop
  replicas: 4
  template:
    spec:
      clusterName: shop
      version: v1.33.4
      bootstrap:
        dataSecretName: shop-workers
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachinePool
        name: shop-search
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachinePool
metadata:
  name: shop-search
  namespace: storefront
spec:
  minSize: 2
  maxSize: 8
  # Keep the index off the public subnets.
  subnets:
    - filters:
        - name: tag:tier
          values: [private]
  awsLaunchTemplate:
    instanceType: r7i.xlarge
