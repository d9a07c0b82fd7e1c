"""This package has the lookup service and its page. Each route parses, calls and replies."""
