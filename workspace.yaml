load_from:
  - python_module:
      module_name: football_dag.definitions
      location_name: football_dag
