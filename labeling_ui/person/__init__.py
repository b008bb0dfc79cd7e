"""The person's pages. Each module that exports `area` is one part of the site."""
