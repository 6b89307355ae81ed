"""What do our own games show, and which bot plays like us?"""
