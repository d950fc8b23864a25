"""One module a provider: recognising its files and listing their league-seasons."""
