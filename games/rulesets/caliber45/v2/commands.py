"""Version 1's commands with those of sealed orders. One grammar serves both kinds of game."""

from dataclasses import replace
from typing import Any

from games.engine.grammar import Arg, Grammar, Number, Verb
from games.engine.grammar.grammar import Attempt
from games.engine.grammar.words import Words
from games.engine.language import Phrase, Voice
from games.rulesets.caliber45.commands import verbs as table
from games.rulesets.caliber45.commands.descriptions import DESCRIPTIONS
from games.rulesets.caliber45.rules import moves
from games.rulesets.caliber45.v2 import refusals
from games.rulesets.caliber45.v2.moves import Fight, Lead, Pass, RobNext


def _with_more(phrase: Phrase | None, en: str, ru: str) -> Phrase:
    return Phrase(f"{phrase.en}|{en}", f"{phrase.ru}|{ru}") if phrase else Phrase(en, ru)


_TABLE_DRAW = table.GRAMMAR.verb("draw")
# `pass` is a move of its own here, but a sentence with that word still means to draw or to stay.
_DRAW = replace(
    _TABLE_DRAW,
    words=Phrase("draw", "добрать|добираю"),
    spoken=_with_more(_TABLE_DRAW.spoken, "pass", "пас|пасовать"),
)
_PLAN_TALK = Phrase(
    "plan|robbery|a robbery|set|change|new|only|ever", "план|ограбление|новый|менять"
)

_SEALED_VERBS = (
    Verb(
        Pass,
        Phrase("pass", "пас|пасую"),
        spoken=Phrase(
            "keep my plan|keep the plan|keep the first plan|keep the default|keep it|no change"
            "|same plan|default plan|leave the plan|leave my plan|plan is fine|stick with the plan"
            "|happy with the plan|no changes|leave it|plan stays|stick to the plan",
            "оставить план|оставлять план|план прежний|без изменений|как есть|план не меняю"
            "|план устраивает|ничего не меняю|не меняю|план тот же|по плану",
        ),
        filler=Phrase("plan|default|as it is", "план"),
    ),
    Verb(
        Lead,
        Phrase("lead never", "не вести"),
        fixed={"at": None},
        spoken=Phrase(
            "never lead|don't lead|do not lead|won't lead|will not lead|don't want to lead"
            "|never want to lead|not leading|lead only when forced|lead only when i must"
            "|lead only if i must",
            "никогда не вести|не веду|не поведу|не буду вести|не хочу вести|вести никогда"
            "|вести не буду|вести не хочу",
        ),
        filler=_with_more(_PLAN_TALK, "at all", "никогда"),
    ),
    Verb(
        Lead,
        Phrase("lead", "вести|веду"),
        (
            Arg(
                "at",
                Number(),
                refusal=refusals.LEAD_RANGE,
                marker=Phrase(
                    "at|with|at least|when i have|once i have|when i've got|once i've got"
                    "|when i hold|when i get|when i reach|if i have|from|as soon as i have",
                    "с|со|при|от|когда будет|когда наберётся|когда наберу|начиная с|как наберу"
                    "|как будет",
                ),
                writes_marker=True,
            ),
        ),
        spoken=Phrase("be the leader", "повести|возглавить|возглавлять"),
        filler=_with_more(_PLAN_TALK, "bullet|bullets|or more", "пуля|пули|пуль|патрон|патронов"),
        surplus=refusals.LEAD_RANGE,
    ),
    Verb(
        Fight,
        table.GRAMMAR.verb("shoot").words,
        (
            table.TARGET,
            Arg(
                "limit",
                Number(),
                optional=True,
                marker=Phrase(
                    "up to|at most|no more than|max|maximum|limit",
                    "до|не больше|не более|максимум|лимит",
                ),
                writes_marker=True,
            ),
        ),
        spoken=_with_more(
            table.GRAMMAR.verb("shoot").spoken,
            "fight|fight on|fight it out|shoot it out|stand my ground|all in",
            "драться|биться|сражаться|принимать бой|в бой",
        ),
        filler=table.card_talk(
            "everything|all i have|all i've got|everything i've got|max|maximum|at most|tops"
            "|everything i have|to the end|away",
            "до конца|до последнего|всеми",
        ),
        surplus=refusals.NO_SINGLE_SHOTS,
    ),
)


class _Grammar(Grammar):
    def verb_of(self, move: Any) -> Verb:
        """A plan to rob is written, and so read, as `rob`."""
        return super().verb_of(moves.Rob() if isinstance(move, RobNext) else move)

    def spoken(self, words: Words, voice: Voice) -> list[Attempt]:
        """The word "pass" in a sentence would tie `Pass` with the move that it stands for."""
        attempts = super().spoken(words, voice)
        return [each for each in attempts if each.move != Pass() or each.fits[0].named > 1]


GRAMMAR = _Grammar(
    *(_DRAW if verb is _TABLE_DRAW else verb for verb in table.VERBS),
    *_SEALED_VERBS,
    questions=table.challenge,
    descriptions=DESCRIPTIONS,
)
