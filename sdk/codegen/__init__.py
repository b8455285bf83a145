"""Derives the SDKs' message types from the contracts. Run it with sdk/generate."""
