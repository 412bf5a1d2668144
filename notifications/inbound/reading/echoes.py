"""Pieces of the letter being answered that come back with nothing to mark them as quoted."""

from collections.abc import Sequence
from itertools import groupby

from notifications.inbound.reading.charsets import clean, fold

_PROSE_WORDS = 5
_WRAPPED_LENGTH = 60


class Letter:
    def __init__(self, text: str) -> None:
        self._lines = [line for line in map(fold, clean(text).split("\n")) if line]
        self._whole_lines = set(self._lines)
        self._by_line = " " + " \n ".join(self._lines) + " "
        self._running = " " + " ".join(self._lines) + " "

    def spills(self, quoted: str, line: str) -> bool:
        """Whether a line is the end of the quoted one above it, wrapped with no `>` of its own."""
        if not self._lines or not fold(line) or len(quoted) + len(line) < _WRAPPED_LENGTH:
            return False
        return f" {fold(quoted)} {fold(line)} " in self._by_line

    def without_echoes(self, lines: Sequence[str]) -> list[str]:
        """Blank out each run of the letter's lines that holds some of its prose.

        Having words in common is not enough, since players copy commands from our examples.
        A run must be a whole line of a sentence's length, or several lines in the letter's order.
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
        if len(run) == 1:
            # A long command looks like a line of the letter, but has no full stop.
            sentence = run[0].endswith((".", ":", "!", "?"))
            return sentence and words in self._whole_lines and len(words.split()) >= _PROSE_WORDS
        # A wrapped command is a part of one line; a quote has a whole line, or crosses lines.
        return words in self._whole_lines or f" {words} " not in self._by_line
