"""Reading raw files into typed tables, one package a provider."""
