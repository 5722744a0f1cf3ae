"""Responses and corrections give grades. Nothing here knows a platform or touches a file."""
