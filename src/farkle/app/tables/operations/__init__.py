"""What can be asked at a table, one module for each part of an evening."""
