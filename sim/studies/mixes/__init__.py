"""Which tokens should go in the box?"""
