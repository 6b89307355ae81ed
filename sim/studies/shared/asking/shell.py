"""Text for pasting into a shell."""

import re


def for_shell(word: str) -> str:
    """Double quotes work in Windows' shells too, so they are used where they are safe."""
    if re.fullmatch(r"[\w.,/:=+-]+", word):
        return word
    return "'" + word.replace("'", "'\\''") + "'" if re.search(r'["$`!]|\\$', word) else f'"{word}"'
