"""Which deals of the tiles are unfair?"""
