"""Responses and corrections give grades. Only `folder` touches files; the rest serves a database as well."""
