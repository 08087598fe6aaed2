"""Lesson 21: a simulated year on a fraud desk."""
