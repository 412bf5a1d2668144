"""Completes a command from the forms that the server gives, with no knowledge of any game."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from api.client.server import Json


@dataclass(frozen=True)
class Slot:
    """A place in a command: a fixed word, or an argument that takes some of its choices."""

    choices: list[tuple[str, str]]  # what is typed, and what it means
    least: int = 1
    most: int = 1

    def after(self, choice: tuple[str, str]) -> "Slot":
        rest = self.choices.copy()
        rest.remove(choice)
        return Slot(rest, self.least - 1, self.most - 1)


Form = Sequence[Slot]


def of_action(action: Json) -> Form:
    arguments = {
        f"{{{argument['name']}}}": Slot(
            [(choice["value"], choice["label"]) for choice in argument["choices"]],
            argument["least"],
            argument["most"],
        )
        for argument in action["arguments"]
    }
    words = action["template"].split()
    return [arguments.get(word) or Slot([(word, action["label"])]) for word in words]


def of_example(example: str, meaning: str) -> Form:
    """Words in capitals stand for the player's own, so the form ends at the first of them."""
    words = takewhile(lambda word: not word.isupper(), example.split())
    return [Slot([(word, meaning)]) for word in words]


class FormCompleter(Completer):
    def __init__(self, forms: Iterable[Form]) -> None:
        self.forms = list(forms)

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = _folded(document.text_before_cursor.rpartition(";")[2])
        found: dict[tuple[str, int], str] = {}
        for form in self.forms:
            for value, meaning, begun in _continuations(form, typed):
                found.setdefault((value, begun), "" if meaning == value else meaning)
        for (value, begun), meaning in found.items():
            yield Completion(value, -begun, display_meta=meaning)


def _continuations(form: Form, typed: str) -> Iterator[tuple[str, str, int]]:
    """Each choice that could come last in what is typed, and how much of it is there."""
    if not form:
        return
    slot, *later = form
    typed = typed.lstrip()
    for choice in dict.fromkeys(slot.choices if slot.most else ()):
        value = _folded(choice[0])
        if value.startswith(typed):
            yield *choice, len(typed)
        elif typed.startswith(value + " "):
            yield from _continuations([slot.after(choice), *later], typed[len(value) :])
    if slot.least <= 0:
        yield from _continuations(later, typed)


def _folded(text: str) -> str:
    return text.lower().replace("ё", "е").replace(",", " ")
