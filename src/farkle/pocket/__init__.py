"""The pocket edition's adapter: the application in a browser's worker, reached by messages.

It imports nothing of the browser's, which is given to it as functions, so it is tested anywhere.
"""
