"""Which tiles, or which rule for the set-up, would make the deal matter less?"""
