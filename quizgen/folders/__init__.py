"""The workflows, on a release folder. Writers hold its lock, and what they write appears whole or not at all."""
