"""What does each variant change?"""
