"""What is kept of a person in the database."""
