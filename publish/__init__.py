"""The slides and the web site, made from the stored lessons."""
