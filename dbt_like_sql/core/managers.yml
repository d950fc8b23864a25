description: The managers whom the provider names.
grain: manager
key: [manager_id]
columns:
  manager_id:
  manager_name:
