"""The lessons' picture widgets, one to a file. Each is a `base.Explorer`."""
