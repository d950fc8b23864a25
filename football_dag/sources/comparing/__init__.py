"""Comparing a delivery with the lake, match by match and in the same way for every source."""
