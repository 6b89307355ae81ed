"""A run's question and answer, as its report gives them. The reports of every release begin alike."""

from html.parser import HTMLParser
from pathlib import Path

_BLOCK, _MOST_BLOCKS = 16_384, 64


class _Opening(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []
        self.is_over = self._is_in_answer = self._is_in_text = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_in_answer |= ("class", "answer") in attrs
        if not self.is_over and (tag == "h1" or (tag == "p" and self._is_in_answer)):
            self.texts.append("")
            self._is_in_text = True

    def handle_data(self, data: str) -> None:
        if self._is_in_text:
            self.texts[-1] += data

    def handle_endtag(self, tag: str) -> None:
        self._is_in_text &= tag not in ("h1", "p")
        self.is_over |= tag == "div" and self._is_in_answer


def question_and_answer(page: Path) -> list[str]:
    """The question, then the sentences of the answer. Nothing, if the page is missing or is no report."""
    opening = _Opening()
    try:
        with page.open(encoding="utf-8", errors="replace") as file:
            for _ in range(_MOST_BLOCKS):
                opening.feed(file.read(_BLOCK))
                if opening.is_over:
                    return opening.texts
    except OSError:
        pass
    return []
