"""Is this game balanced?"""
