"""The course's content: a manifest, and a folder of exercises for each lesson."""
