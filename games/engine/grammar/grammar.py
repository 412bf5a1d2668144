"""A ruleset's commands, all made from its declaration: read, joined, written and put as forms."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from games.engine.commands import MAX_COMMAND_LENGTH, fold, seat_at
from games.engine.grammar import causes, courtesy
from games.engine.grammar.common_words import ELSE, ELSE_WORDS, OPENERS, PLAIN_FILLER
from games.engine.grammar.kinds import Number, Sentence
from games.engine.grammar.matching import Fit, fit
from games.engine.grammar.verbs import Alternatives, Query, Verb
from games.engine.grammar.words import (
    Mark,
    Word,
    Words,
    is_typo,
    keys_of,
    stems,
    synonyms,
    words_of,
)
from games.engine.language import Phrase, Voice
from games.engine.values import Argument, Form, Refusal

TOO_LONG = Refusal(
    "too_long",
    Phrase(
        "A command may be {limit} characters long at most.",
        "Команда не может быть длиннее {limit} символов.",
    ),
).about(limit=MAX_COMMAND_LENGTH)

_NOBODY = Voice("en")
_OPENING_WORDS = frozenset(keys_of(" ".join(synonyms(OPENERS))))
_LONGEST_MISSPELT = 25  # words in a sentence whose verb may be misspelt
_LONGEST_SLIP = 2  # unknown words after a verb; with more, the line is a sentence


@dataclass(frozen=True)
class Attempt:
    """One way to read a sentence: a fit for each of its choices, and the move that they make."""

    fits: tuple[Fit, ...]
    move: Any  # None if there is a refusal
    refusal: Refusal | None

    @property
    def unknown(self) -> list[str]:
        return [word.text for each in self.fits for word in each.unknown]

    @property
    def misspelt(self) -> list[str]:
        return [word.text for each in self.fits for word in each.misspelt]

    @property
    def marks(self) -> list[Mark]:
        return [mark for each in self.fits for mark, _at in each.marks]

    @property
    def is_clean(self) -> bool:
        return not (self.refusal or self.unknown or self.misspelt or self.marks)

    @property
    def doubt(self) -> Refusal | None:
        """Why the move is only likely: a word that is unknown, or else one that is misspelt."""
        guessed = next(filter(None, (each.guessed for each in self.fits)), None)
        return (
            guessed
            if guessed and not self.unknown
            else causes.of_words(self.unknown, self.misspelt)
        )

    @property
    def is_botched(self) -> bool:
        """Whether it was plainly meant as a command, though it makes no move."""
        first = self.fits[0]
        is_chatty = bool(first.roles) and not first.values
        is_prose = is_chatty or bool(self.marks) or any(each.prose for each in self.fits)
        is_brief = len(self.unknown) <= _LONGEST_SLIP or first.begins_well
        return bool(self.refusal and first.named) and is_brief and not is_prose

    @property
    def cost(self) -> tuple[int, ...]:
        own = sum(each.named + each.own for each in self.fits)
        return len(self.unknown) + len(self.marks), bool(self.refusal), len(self.misspelt), -own


class Grammar:
    """Stands for the contract's `Commands`.

    `questions` gives, for a view, the yes and the no of each question that can be answered so.
    `descriptions` gives each action its label and its help, for forms and letters.
    """

    def __init__(
        self,
        *verbs: Verb,
        alternatives: Alternatives | None = None,
        questions: Callable[[Any], Sequence[tuple[Any, Any]]] = lambda _view: (),
        descriptions: Mapping[str, tuple[Phrase, Phrase]] = {},
    ) -> None:
        self.descriptions = descriptions
        self.alternatives, self.questions = alternatives, questions
        self.verbs = (*(alternatives.verbs if alternatives else ()), *verbs)

    @cached_property
    def VERBS(self) -> frozenset[str]:  # noqa: N802
        texts = synonyms(*(verb.words for verb in self.verbs))
        return frozenset(fold(text).split()[0] for text in texts)

    def verb(self, name: str) -> Verb:
        return next(verb for verb in self.verbs if verb.name == name)

    # Reading

    def parse(self, text: str, voice: Voice) -> Any:
        """The move of a text that begins like a command, whatever is legal now."""
        words = words_of(text[:MAX_COMMAND_LENGTH])
        if not self.begins_a_command(words, voice):
            return None
        if len(text) > MAX_COMMAND_LENGTH:
            return TOO_LONG
        attempts = self.exact(words, voice) or self.spoken(words, voice)
        begun = [verb for verb in self.verbs if verb.exact_words.find(_after_openers(words), 0)]
        own = (each for each in attempts if each.fits[0].verb in begun or each.fits[0].own)
        best = next(own, None)
        if best is None or isinstance(best.move, Query):
            return None
        first = best.fits[0]
        if best.is_clean or best.is_botched:
            return best.refusal or best.move
        if first.begins_well or (best.misspelt and not (best.unknown or best.marks)):
            return best.refusal or best.doubt or causes.of_marks(best.marks)
        return None

    def begins_a_command(self, words: Words, voice: Voice) -> bool:
        is_capitalised = len(words) == 1 and not words[0].text.islower()
        if is_capitalised and seat_at([words[0].text], voice):
            return False  # with a Rob at the table, "Rob" may be a greeting or a signature
        return any(verb.exact_words.find(_after_openers(words), 0) for verb in self.verbs)

    def exact(self, words: Words, voice: Voice) -> list[Attempt]:
        """The readings as an exact command: a verb, then nothing but its arguments."""
        if not self.begins_a_command(words, voice):
            return []
        attempts = self._attempts(Sentence(_after_openers(words), voice, is_exact=True))
        return [each for each in attempts if not (each.unknown or each.refusal)]

    def spoken(self, words: Words, voice: Voice) -> list[Attempt]:
        """The readings as a sentence, the closest first. A verb may be misspelt."""
        sentence = Sentence(words, voice, is_exact=False)
        attempts = self._attempts(sentence)
        if all(each.unknown for each in attempts) and len(words) <= _LONGEST_MISSPELT:
            attempts += self._attempts(sentence, misspelt_verb=True)
        return sorted(attempts, key=lambda each: each.cost)

    def verbless(self, words: Words, voice: Voice) -> list[Attempt]:
        """The readings of arguments alone, such as "Malta to Fiji"."""
        sentence = Sentence(words, voice, is_exact=False)
        fits = (fit(verb, sentence) for verb in self.verbs if not issubclass(verb.makes, Query))
        return [
            self._attempt([each])
            for each in fits
            if (each.values or each.is_emptied) and not (each.refusal or each.named)
            # One unknown word may be the verb, if the arguments alone say enough.
            if len(each.unknown) <= (len(each.values) > 1)
        ]

    def best(self, words: Words, voice: Voice) -> Attempt | None:
        return next(iter(self.exact(words, voice) or self.spoken(words, voice)), None)

    def _attempts(self, sentence: Sentence, *, misspelt_verb: bool = False) -> list[Attempt]:
        head, *others = _choices(sentence) if self.alternatives else [sentence]
        attempts = []
        for first in _fits(self.verbs, head, misspelt_verb=misspelt_verb):
            fits = [first]
            for choice in others if self._chains(first.verb) else ():
                fits.append(self._fallback(choice, fits[-1]))
            if others and not self._chains(first.verb) and first.verb:
                fits = [fit(first.verb, sentence, misspelt_verb=misspelt_verb)]
            attempts.append(self._attempt(fits))
        return attempts

    def _chains(self, verb: Verb | None) -> bool:
        return self.alternatives is not None and verb in self.alternatives.verbs

    def _fallback(self, choice: Sentence, before: Fit) -> Fit:
        """A choice after "else" may leave out the verb of the one before it."""
        assert self.alternatives
        verbs = self.alternatives.verbs
        fits = _fits(verbs, choice)
        if not fits and not (same := fit(before.verb, choice)).unknown and same.values:
            return same
        fits = fits or ([] if choice.is_exact else _fits(verbs, choice, misspelt_verb=True))
        if fits:
            return min(fits, key=lambda each: self._attempt([each]).cost)
        return same if same.values else replace(same, refusal=self.alternatives.refusal)

    def _attempt(self, fits: Sequence[Fit]) -> Attempt:
        if refusal := next(filter(None, (each.refusal for each in fits)), None):
            return Attempt(tuple(fits), None, refusal)
        made = [each.verb.makes(**each.verb.fixed, **each.fields) for each in fits if each.verb]
        is_chain = self.alternatives and self._chains(fits[0].verb)
        move = self.alternatives.makes(tuple(made)) if is_chain and self.alternatives else made[0]
        return Attempt(tuple(fits), move, None)

    # Joining what a mail client wrapped

    def continues(self, command: str, line: str) -> bool:
        """When in doubt a line is joined: leaving it out could let a shorter move be played."""
        before, words = self.best(words_of(command), _NOBODY), words_of(line)
        if before is None or not words:
            return False
        if self.extends(command, line, _NOBODY):
            return True
        if self.exact(words, _NOBODY) and not _is_open(words_of(command)):
            return False
        last = before.fits[-1]
        rest = fit(last.verb, Sentence(_choices_of(words)[0], _NOBODY, is_exact=False))
        if _is_prose(rest) or rest.marks or (rest.named and not before.refusal):
            return False
        if all(_is_a_link(word) for word in words):
            return True
        if not rest.values and (rest.prose or not rest.unknown):
            return False
        has_number = Number().read(Sentence(words, _NOBODY, is_exact=True), 0)
        takes_more = last.verb and any(arg.many or arg.marker for arg in last.verb.args)
        is_brief = len(rest.unknown) <= _LONGEST_SLIP
        if before.refusal or before.misspelt or (has_number and takes_more and is_brief):
            return True
        return bool(rest.values or is_brief) and _has_open_list(last, has_values=bool(rest.values))

    def extends(self, command: str, more: str, voice: Voice) -> bool:
        """Whether the second text adds a choice or an argument to the move of the first."""
        first, words = words_of(command), words_of(more)
        if not words:
            return False
        if (before := self.best(first, voice)) is None:
            return self._completes(first, words, voice)
        if before.marks or len(before.unknown) > _LONGEST_SLIP:
            return bool(ELSE_WORDS.find(words, 0)) and self._chains(before.fits[0].verb)
        if self._chains(before.fits[0].verb) and self._adds_a_choice(first, words):
            return True
        whole = self.best(
            words_of(f"{command} {more}")[: len(first) + len(_choices_of(words)[0])], voice
        )
        if whole is None or whole.refusal:
            return False
        if whole.move == before.move and not fit(None, Sentence(words, voice, False)).unknown:
            return False
        is_no_worse = len(whole.unknown) <= len(before.unknown) and whole.marks == before.marks
        return is_no_worse and whole.fits[0].verb is before.fits[0].verb

    def _completes(self, before: Words, words: Words, voice: Voice) -> bool:
        """Whether a verb comes after its arguments: "Croatia. Investigate."."""
        alone = self.best(words, voice)
        if alone is None or not alone.fits[0].is_short or alone.unknown:
            return False
        whole = self.best([*before, *words], voice)
        return whole is not None and whole.is_clean

    def _adds_a_choice(self, before: Words, words: Words) -> bool:
        if _is_open(before):
            return True
        is_like_else = any(is_typo(words[0].key, each) for each in ("else", "иначе"))
        if is_like_else or words[0].key in ("or", "или"):
            return bool(self.exact(words[1:], _NOBODY) or ELSE_WORDS.find(words, 0))
        # An "else" may stand among the last words of a wrapped choice, or be wrapped itself.
        whole = [*before, *words]
        elses = [at for at, length in _elses(whole) if at + length > len(before) >= at - 2]
        parts = (Sentence(part, _NOBODY, is_exact=False) for part in _choices_of(words))
        # "Otherwise, all is well" is no choice.
        return bool(elses) and not any(_is_prose(fit(None, part)) for part in parts)

    # Writing

    def write(self, move: Any, voice: Voice) -> str:
        if self.alternatives and isinstance(move, self.alternatives.makes):
            choices = getattr(move, move.__struct_fields__[0])
            joint = f" {ELSE.first(voice.language)} "
            return joint.join(self.write(choice, voice) for choice in choices)
        return f"{self.verb_of(move).word(voice)} {self.arguments(move, voice)}".rstrip()

    def arguments(self, move: Any, voice: Voice) -> str:
        """What follows the verb."""
        given = (arg for arg in self.verb_of(move).args if arg.name in move.__struct_fields__)
        texts = (arg.text(getattr(move, arg.name), voice) for arg in given)
        return " ".join(filter(None, texts))

    def verb_of(self, move: Any) -> Verb:
        """The first verb that makes this move, or the last choice of it."""
        if self.alternatives and isinstance(move, self.alternatives.makes):
            move = getattr(move, move.__struct_fields__[0])[-1]
        return next(
            verb
            for verb in self.verbs
            if type(move) is verb.makes
            and all(getattr(move, name) == value for name, value in verb.fixed.items())
        )

    def form(self, view: Any, action: str, voice: Voice) -> Form:
        verb = self.verb(action)
        pieces = list(verb.form(view, voice) if verb.form else _pieces(verb, view, voice))
        texts = (each if isinstance(each, str) else f"{{{each.name}}}" for each in pieces)
        label, explanation = self.descriptions[action]
        return Form(
            label=voice.say(label),
            help=voice.say(explanation),
            template=" ".join(filter(None, (verb.word(voice), *texts))),
            arguments=tuple(each for each in pieces if isinstance(each, Argument)),
        )


def _pieces(verb: Verb, view: Any, voice: Voice) -> Iterator[str | Argument]:
    for arg in verb.args:
        if arg.choices:
            choices = tuple(arg.choices(view, voice))
            most = (arg.most or len(choices)) if arg.many else 1
            yield arg.marker_text(voice)
            yield Argument(arg.name, voice.say(arg.label), choices, 0 if arg.none else 1, most)
            yield arg.text(None, voice)


def _fits(verbs: Sequence[Verb], sentence: Sentence, *, misspelt_verb: bool = False) -> list[Fit]:
    """The fit of each verb that the sentence names."""
    words = sentence.words
    if sentence.is_exact:
        named = [verb for verb in verbs if verb.exact_words.find(words, 0)]
    elif misspelt_verb:
        strange = [word for word, hit in zip(words, sentence.common, strict=True) if not hit]
        named = [verb for verb in verbs if any(map(verb.is_misspelt_as, strange))]
    else:
        forms = {form for word in words for form in (word.key, *stems(word.text))}
        named = [verb for verb in verbs if not forms.isdisjoint(verb.first_words)]
    fits = (fit(verb, sentence, misspelt_verb=misspelt_verb) for verb in named)
    return [each for each in fits if each.named]


def _after_openers(words: Words) -> Words:
    start = next((at for at, word in enumerate(words) if word.key not in _OPENING_WORDS), 0)
    return words[start:]


def _elses(words: Words) -> list[tuple[int, int]]:
    """The place and length of each "else"."""
    found, at = [], 0
    while at < len(words):
        hit = ELSE_WORDS.find(words, at)
        found += [(at, hit.length)] if hit else []
        at += hit.length if hit else 1
    return found


def _is_open(words: Words) -> bool:
    """Whether it ends in an "else"."""
    return not _choices_of(words)[-1]


def _is_a_link(word: Word) -> bool:
    """Such as "and" or "from", but no thanks."""
    is_plain = PLAIN_FILLER.find([word], 0) or ELSE_WORDS.find([word], 0)
    return bool(is_plain) and not courtesy.is_polite(word.text)


def _is_prose(plain: Fit) -> bool:
    return Mark.SOMEONE_ELSE in dict(plain.marks) or (plain.prose > 0 and len(plain.unknown) > 2)


def _choices_of(words: Words) -> list[Words]:
    elses = _elses(words)
    if elses and sum(elses[-1]) == len(words) and elses[-1][1] > 2:
        # "Benin, or Mali if that is taken" has its "else" at the "or".
        ors = [at for at, word in enumerate(words[: elses[-1][0]]) if word.key in ("or", "или")]
        if len(ors) == len(elses) == 1:
            words, elses = words[: elses[0][0]], [(ors[0], 1)]
    starts = [0, *(at + length for at, length in elses)]
    parts = [
        list(words[a:b]) for a, b in zip(starts, [*(at for at, _ in elses), None], strict=True)
    ]
    return [[*part[:-1], part[-1]._replace(closes=True)] if part else [] for part in parts]


def _choices(sentence: Sentence) -> list[Sentence]:
    return [replace(sentence, words=words) for words in _choices_of(sentence.words)]


def _has_open_list(last: Fit, *, has_values: bool) -> bool:
    """Whether a long list, of the kind that people break over lines, may take more."""
    lists = [arg for arg in last.verb.args if (arg.most or 0) > 1] if last.verb else []
    has_room = any(len(last.fields.get(arg.name, ())) < (arg.most or 0) for arg in lists)
    return bool(lists) and (has_values or (has_room and not last.is_emptied))
