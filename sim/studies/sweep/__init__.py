"""What does each setting do, and which variant is best?"""
