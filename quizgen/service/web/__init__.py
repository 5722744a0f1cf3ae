"""What all pages share: guards, forms, replies and answer fields."""
