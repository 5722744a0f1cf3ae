"""The options of a choice or a selection: computing, listing, lettering and judging them again."""
