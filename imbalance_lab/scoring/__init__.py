"""The arithmetic of judging scores and choosing thresholds."""
