"""Making a pipeline's folder, and bringing one up to date."""
