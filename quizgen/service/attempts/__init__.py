"""What students do: numbered attempts, saved answers and submissions."""
