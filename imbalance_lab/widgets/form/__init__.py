"""Lesson 15's form, which leads from an uploaded file to a report."""
