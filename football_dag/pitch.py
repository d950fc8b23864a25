"""The pitch that every position is on, in metres. Teams attack towards x = LENGTH."""

LENGTH, WIDTH = 105.0, 68.0
