"""The JSON API for a hub, and the routes that the browser extension calls.

The docstrings of the hub's routes are their summaries in the OpenAPI document.
"""
