"""Wording and drawing. Nothing here decides anything."""
