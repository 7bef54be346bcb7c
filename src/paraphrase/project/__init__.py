"""Making a pipeline folder, and writing its `dvc.yaml`."""
