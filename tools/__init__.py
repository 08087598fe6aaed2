"""What authors use to build and try the lessons."""
