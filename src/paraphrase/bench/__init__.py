"""The benchmark, and the plain implementations that it measures against."""
