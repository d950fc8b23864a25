"""The graph of steps, and the code that adds data and brings tables up to date."""
