"""`compare`: from a raw table to a verdict. Start reading at compare.py."""
