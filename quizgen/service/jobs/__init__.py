"""One durable queue for slow work. A job is a row, so a crash loses none, and any copy of the service can run it."""
