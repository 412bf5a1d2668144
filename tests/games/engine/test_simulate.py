import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine.simulation import Outcome, Plan, Tally, count_rounds, play_out, simulate
from games.engine.values import Waiting


def run(line):
    out = StringIO()
    call_command("simulate", "--jobs=1", *line.split(), stdout=out)
    return json.loads(out.getvalue().splitlines()[-1])


def test_the_last_line_is_the_result(highcard):
    result = run("highcard --players 3 --games 20 --seed 1")
    assert list(result) == ["games", "finished", "moves", "rounds", "seconds", "wins", "seat_wins"]
    assert (result["games"], result["finished"], result["moves"]) == (20, 20, 20 * 3 * 3)
    assert list(result["wins"]) == ["A", "B", "C"]
    assert sum(result["wins"].values()) >= 20
    assert result["seat_wins"] == list(result["wins"].values())
    assert result["rounds"] == 3


def test_a_round_lasts_until_all_who_were_asked_together_have_answered():
    both = {0: "first", 1: "first"}
    waits = [
        Waiting(both, due=(0, 1)),
        Waiting(both, due=(1,), prompted=(0,)),
        Waiting(ready=True),
        Waiting({0: "second"}, due=(0,)),
        Waiting({1: "second"}, due=(1,)),
        Waiting(over=True),
    ]
    assert count_rounds(waits) == 3


@pytest.mark.slow
def test_the_seed_alone_decides_the_games_whatever_the_cores(highcard, rules):
    def outcomes(seed, jobs):
        plan = Plan(ruleset="highcard", version=1, seats=4, options=rules.Settings(), seed=seed)
        return list(simulate(plan, 30, jobs))

    assert outcomes(1, jobs=2) == outcomes(1, jobs=1) != outcomes(2, jobs=1)


def test_an_option_reaches_the_game(highcard):
    # Three flat tricks cannot be shared between two players, but 1 + 2 ties with 3.
    assert sum(run("highcard --games 40 --option Prize=FLAT")["wins"].values()) == 40
    assert sum(run("highcard --games 40")["wins"].values()) > 40


def test_a_game_past_the_cap_is_unfinished(highcard):
    assert run("highcard --games 2 --max-moves 9")["finished"] == 2
    result = run("highcard --games 2 --max-moves 8")
    assert (result["finished"], result["wins"]) == (0, {"A": 0, "B": 0})


@pytest.mark.parametrize("who", ["1", "b"])
def test_random_players_take_a_seat_or_a_side(highcard, rules, who, monkeypatch):
    seats = set()

    def lowest_card(view, dice):
        seats.add(view.seat)
        return highcard.adviser.default(view)

    monkeypatch.setattr(highcard.probe, "random_move", lowest_card)
    result = run(f"highcard --games 9 --option prize=flat --random {who}")
    assert seats == {1}
    assert result["against_random"] == {"bots": result["wins"]["A"], "random": result["wins"]["B"]}


def test_a_team_wins_once_and_a_shared_win_is_neither_the_bots_nor_the_others():
    tally = Tally()
    tally.add(Outcome(True, 5, ("red", "blue", "red"), (0, 2), frozenset({2})))
    assert (dict(tally.wins), tally.bot_wins, tally.random_wins) == ({"red": 1, "blue": 0}, 0, 0)


def test_a_prompted_seat_is_called_before_a_due_one(highcard, rules, monkeypatch):
    def waiting(state):
        return Waiting({0: "d", 1: "d"}, due=(0,), prompted=() if state.laid[1] else (1,))

    monkeypatch.setattr(rules, "waiting", waiting)
    match = Plan(ruleset="highcard", version=1, seats=2, options=rules.Settings(), seed=0).match(0)
    assert [entry.seat for entry in play_out(match, match.bot_move, 2)] == [None, 1, 0]


def test_an_illegal_move_of_the_rulesets_own_is_reported(highcard, rules, monkeypatch):
    monkeypatch.setattr(highcard.probe, "random_move", lambda view, dice: rules.Lay(0))
    with pytest.raises(
        CommandError, match=r"game 0, event 2: Lay\(card=0\) is refused as not_held"
    ):
        run("highcard --random 0")


def test_teams_are_written_with_commas_and_slashes():
    result = run("caliber45 --players 3 --games 1 --max-moves 1 --option teams=0,2/1")
    assert len(result["wins"]) == 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("chess", "no ruleset 'chess'; choose from caliber45, highcard, rat"),
        ("highcard --players 5", "takes 2 to 4 players, not 5"),
        ("highcard --games 0", "--games: '0' is not a whole number from 1"),
        ("highcard --jobs many", "--jobs: 'many' is not a whole number"),
        ("highcard --option prize", "is not NAME=VALUE for an option; there are: prize"),
        ("highcard --option size=2", "is not NAME=VALUE for an option; there are: prize"),
        ("highcard --option prize=big", "prize is one of rising, flat, not 'big'"),
        ("highcard --random 0,2", "'2' is no side or seat; choose from a, b, 0, 1"),
        ("rat --option turns=long", "turns needs a whole number, not 'long'"),
        ("rat --option turns=101", "bad option: .*100"),
        ("rat --option rat=4", "bad option"),
        ("caliber45 --option teams=0/0", "bad option"),
    ],
)
def test_a_bad_argument_is_named(highcard, line, message):
    with pytest.raises(CommandError, match=message):
        run(line)
