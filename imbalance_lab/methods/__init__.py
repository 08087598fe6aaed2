"""The samplers and estimators that no library has."""
