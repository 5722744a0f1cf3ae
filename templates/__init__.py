"""Jinja templates, one folder per target. This file lets the installed package find the folder."""
