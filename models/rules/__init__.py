"""The rule model: a person holds a few vetoes, and says yes unless one of them applies."""
