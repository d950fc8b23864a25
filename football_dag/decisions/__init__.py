"""Answers read from a built lake. Nothing here fits a model."""
