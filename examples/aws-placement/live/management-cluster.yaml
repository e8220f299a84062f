apiVersion: v1
kind: List
items:
- apiVersion: cluster.x-k8s.io/v1beta2
  kind: Cluster
  metadata:
    name: shop
    namespace: storefront
  spec:
    infrastructureRef:
      apiGroup: infrastructure.cluster.x-k8s.io
      kind: AWSCluster
      name: shop
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
  kind: AWSCluster
  metadata:
    name: shop
    namespace: storefront
    labels:
      cluster.x-k8s.io/cluster-name: shop
  spec:
    region: eu-west-1
    network:
      vpc:
        id: vpc-0a51c7e2b94d3f608
        cidrBlock: 10.60.0.0/16
        tags:
          sigs.k8s.io/cluster-api-provider-aws/cluster/shop: owned
      subnets:
      - id: shop-private-a
        resourceID: subnet-0c14e9a7d2b6f3581
        cidrBlock: 10.60.0.0/22
        availabilityZone: eu-west-1a
        isPublic: false
      - id: shop-private-b
        resourceID: subnet-0d82b5f1c7e3a9046
        cidrBlock: 10.60.4.0/22
        availabilityZone: eu-west-1b
        isPublic: false
      - id: shop-public-a
        resourceID: subnet-05f7a3c8e1d94b620
        cidrBlock: 10.60.8.0/24
        availabilityZone: eu-west-1a
        isPublic: true
      - id: shop-public-b
        resourceID: subnet-09e6d0b4f2a7c1358
        cidrBlock: 10.60.9.0/24
        availabilityZone: eu-west-1b
        isPublic: true
  status:
    ready: true
- apiVersion: cluster.x-k8s.io/v1beta2
  kind: MachinePool
  metadata:
    name: shop-web
    namespace: storefront
    labels:
      cluster.x-k8s.io/cluster-name: shop
  spec:
    clusterName: shop
    replicas: 6
    template:
      spec:
        clusterName: shop
        version: v1.33.4
        bootstrap:
          dataSecretName: shop-workers
        infrastructureRef:
          apiGroup: infrastructure.cluster.x-k8s.io
          kind: AWSMachinePool
          name: shop-web
- apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
  kind: AWSMachinePool
  metadata:
    name: shop-web
    namespace: storefront
    labels:
      cluster.x-k8s.io/cluster-name: shop
  spec:
    minSize: 3
    maxSize: 12
    awsLaunchTemplate:
      instanceType: m7i.large
  status:
    ready: true
    replicas: 6
