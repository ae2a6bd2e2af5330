"""Strings only: nothing here knows of pages, plans or files."""
