"""Builds the pocket edition: python -m tools.pocket [run]"""
