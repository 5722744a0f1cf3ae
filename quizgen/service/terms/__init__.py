"""A course as a whole: its roster, its settings, its folder and next year's copy."""
