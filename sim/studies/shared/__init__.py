"""What the studies have in common: how they are asked, how they get their games, and how those are judged."""
