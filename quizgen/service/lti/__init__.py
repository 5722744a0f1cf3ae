"""LTI 1.3: launches from a learning platform, its rosters, and scores sent back. Only `protocol` needs the extra."""
