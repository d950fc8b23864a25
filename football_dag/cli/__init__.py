"""The commands. They parse arguments and print; the logic lives below them."""
