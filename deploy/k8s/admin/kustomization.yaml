# Opens the admin port inside the cluster. Add `components: [../../admin]` to an overlay, and DDZ_ADMIN_KEY to the Secret.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - access.yaml

patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: match
      spec:
        template:
          spec:
            containers:
              - name: ddz
                ports:
                  - { name: admin, containerPort: 50070 }
                env:
                  - { name: DDZ_ADMIN_LISTEN, value: "0.0.0.0:50070" }
                  - name: DDZ_ADMIN_KEY
                    valueFrom:
                      secretKeyRef: { name: ddz, key: DDZ_ADMIN_KEY }
