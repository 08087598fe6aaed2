"""The shipped tables and the simulators."""
