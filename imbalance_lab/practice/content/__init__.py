"""The exercises and quiz of each lesson, in a module named after its number."""
