"""How much does skill matter?"""
