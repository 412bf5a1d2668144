"""The known answers are from `printf STREAM:BLOCK | openssl dgst -sha256 -hmac key`."""

from collections import Counter

import pytest

from games.engine.dice import Dice

BLOCK_0 = [0xF378262A537A25C3, 0xCFEDE78477C49B87, 0x639CBF15FC5C47AB, 0x7AEC98CE45307234]
BLOCK_1 = [0x7FE5DED9E2F2F090, 0x207604336F1B12D9, 0xA19D63FB21CF0013, 0x5F8080DF5D4F7788]


def test_words_are_the_hmac_of_a_counter():
    dice = Dice(b"key")
    assert [dice.below(2**64) for _ in range(8)] == BLOCK_0 + BLOCK_1


def test_another_stream_has_other_words():
    assert Dice(b"key", 7).below(2**64) == 0x1A53F5BC1EABD5DA


def test_a_roll_is_the_remainder_of_a_word():
    dice = Dice(b"key")
    assert [dice.pick("012345") for _ in range(8)] == list("15300532")


def test_words_that_would_favour_low_numbers_are_skipped():
    assert Dice(b"key").below(2**63 + 1) == BLOCK_0[2]


def test_a_fraction_is_the_low_53_bits():
    assert Dice(b"key").fraction() == 0x18262A537A25C3 / 2**53


def test_a_shuffle_swaps_from_the_front():
    # The first words leave 0, 3, 0 and 0 when divided by 5, 4, 3 and 2.
    assert Dice(b"key").shuffle("abcde") == tuple("aecdb")
    assert Dice(b"key").sample("abcde", 2) == ("a", "e")


def test_every_order_is_about_as_likely():
    dice = Dice(b"fair")
    counts = Counter(dice.shuffle("abc") for _ in range(6000))
    assert len(counts) == 6
    assert all(900 < count < 1100 for count in counts.values())


@pytest.mark.parametrize("limit", [0, -1, 2**64 + 1])
def test_an_impossible_roll_is_an_error(limit):
    with pytest.raises(ValueError, match="cannot roll"):
        Dice(b"key").below(limit)


def test_a_sample_cannot_be_larger_than_its_pool():
    with pytest.raises(ValueError, match="cannot roll"):
        Dice(b"key").sample("ab", 3)


def test_printed_dice_do_not_show_their_key():
    assert "secret" not in repr(Dice(b"secret"))
