"""Long jobs: over processes or a cluster, and kept so that they can resume."""
