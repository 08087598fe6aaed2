"""Speed measurements, run by run.py."""
