"""Pieces of the letter being answered that come back with nothing to mark them as quoted."""

from collections.abc import Sequence
from itertools import groupby

from notifications.inbound.parsing.text import clean, fold

_PROSE_WORDS = 3
_WRAPPED_LENGTH = 60
_FULL_LENGTH = 70


class Letter:
    def __init__(self, text: str) -> None:
        written = [(line.strip(), fold(line)) for line in clean(text).split("\n") if line]
        self._lines = [words for _line, words in written if words]
        self._sentences = {words for line, words in written if _ends_sentence(line)}
        self._by_line = " " + " \n ".join(self._lines) + " "
        self._running = " " + " ".join(self._lines) + " "

    def spills(self, quoted: str, line: str) -> bool:
        """Whether a line is the end of the quoted one above it, wrapped with no `>` of its own."""
        if not fold(line) or len(quoted) + len(line) < _WRAPPED_LENGTH:
            return False
        if not self._lines:
            return len(quoted) >= _FULL_LENGTH and line[0].islower() and not _ends_sentence(quoted)
        return f" {fold(quoted)} {fold(line)} " in self._by_line

    def without_echoes(self, lines: Sequence[str]) -> list[str]:
        """Blank out each run of the letter's lines that holds some of its prose.

        Having words in common is not enough, since players copy commands from our examples.
        The run must keep the letter's order and hold a whole line that ends as a sentence does.
        """
        kept = list(lines)
        places = [index for index, line in enumerate(lines) if self._lines and fold(line)]
        for ours, group in groupby(places, lambda index: self._holds(lines[index])):
            for run in self._runs(lines, list(group)) if ours else ():
                if self._is_prose([lines[index] for index in run]):
                    for index in run:
                        kept[index] = ""
        return kept

    def _holds(self, text: str) -> bool:
        return f" {fold(text)} " in self._running

    def _runs(self, lines: Sequence[str], places: list[int]) -> list[list[int]]:
        runs: list[list[int]] = []
        for index in places:
            if runs and self._holds(f"{lines[runs[-1][-1]]} {lines[index]}"):
                runs[-1].append(index)
            else:
                runs.append([index])
        return runs

    def _is_prose(self, run: list[str]) -> bool:
        words = fold(" ".join(run))
        return len(words.split()) >= _PROSE_WORDS and any(
            f" {sentence} " in f" {words} " for sentence in self._sentences
        )


def _ends_sentence(line: str) -> bool:
    return line.endswith((".", ":", "!", "?"))
