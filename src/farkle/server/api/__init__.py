"""The JSON routes, one module for each part of an evening."""
