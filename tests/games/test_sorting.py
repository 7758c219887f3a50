import random
from dataclasses import replace
from itertools import permutations

from feudbot.games.record import Shot
from feudbot.games.sorting import sorting_steps, without_duplicates
from feudbot.rules import Rules, TileSet
from feudbot.rules.reading import Doubt
from feudbot.steps import finish
from scripts.measure_analysis import Habits, screenshots, self_play
from tests.games.examples import FIRST, SECOND, THIRD, after, danish, shots, start


def names(pile):
    games = finish(sorting_steps(without_duplicates(pile)[0], lambda _: danish()))
    return [[shot.name for shot in game] for game in games]


def numbers(pile):
    return sorted([int(name.removesuffix(".png")) for name in game] for game in names(pile))


def test_any_order_gives_the_same_game():
    for pile in permutations(shots(FIRST, SECOND, THIRD)):
        assert numbers(pile) == [[0, 1, 2]]


def test_games_with_the_same_opening_are_kept_apart_by_their_racks():
    first = start("HUSMMIV")
    second = replace(SECOND, rack=tuple("MMIVDDE"))
    third = after(second, "MIDDEEN", ("me", "I11>", "V.M"), ("opponent", "H7>", "Å"))
    pile = shots(FIRST, SECOND, THIRD, first, second, third)
    for seed in range(5):
        assert numbers(random.Random(seed).sample(pile, len(pile))) == [[0, 1, 2], [3, 4, 5]]


def test_an_empty_board_joins_only_the_game_that_its_rack_goes_on_in():
    assert numbers(shots(start("MMVVDDI"), SECOND, THIRD)) == [[0], [1, 2]]


def test_a_swap_on_the_empty_board_does_not_split_a_game_unless_two_racks_fit():
    empty = start("HOFAVVM")
    opened = after(empty, "HOFAKLE", ("opponent", "H8>", "HUS"))
    assert numbers(shots(empty, opened)) == [[0, 1]]
    assert numbers(shots(empty, opened, start("HOFADDI"))) == [[0], [1], [2]]


def test_another_layout_or_language_is_another_game():
    turned = replace(THIRD.rules, bonuses=THIRD.bonuses[1:] + THIRD.bonuses[:1])
    assert numbers(shots(SECOND, replace(THIRD, rules=turned))) == [[0], [1]]
    assert numbers(shots(SECOND, replace(THIRD, rules=Rules(TileSet.of("nb"))))) == [[0], [1]]


def test_a_guessed_language_gives_way_to_the_rest_of_the_game():
    guessed, *rest = shots(replace(FIRST, rules=Rules(TileSet.of("nb"))), SECOND, THIRD)
    guessed = guessed._replace(reading=replace(guessed.reading, language_guessed=True))
    assert numbers([guessed, *rest]) == [[0, 1, 2]]


def test_of_duplicates_the_clearest_is_kept():
    pile = shots(replace(SECOND, scores=None, rack=SECOND.rack[::-1]), SECOND, SECOND)
    kept, duplicates = without_duplicates(pile)
    assert [shot.name for shot in kept] == ["1.png"]
    assert duplicates == [("0.png", "1.png"), ("2.png", "1.png")]


def test_two_racks_on_one_board_are_ordered_by_the_turns_around_them():
    swapped = replace(SECOND, rack=tuple("MMIVDDE"))
    third = after(swapped, "MIDDEEN", ("me", "I11>", "V.M"))
    for pile in permutations(shots(FIRST, SECOND, swapped, third)):
        assert numbers(pile) == [[0, 1, 2, 3]]


def test_a_misread_letter_does_not_break_a_game_in_two():
    taken = list(screenshots(self_play(danish(), 5, Habits(idle=0)), 5, Habits()))
    kept = {shot.name for shot in without_duplicates(taken)[0]}  # passes repeat a position
    pile = [shot for shot in taken if shot.name in kept]
    expected = [[shot.name for shot in pile]]
    for at, doubted in ((2, True), (9, False)):
        name, reading, *_ = pile[at]
        row, column, _ = reading.position.placed[0]
        misread = replace(reading.position, board=reading.position.board_with([(row, column, "X")]))
        doubts = (Doubt("letter", "Check it.", (row, column)),) * doubted
        pile[at] = Shot(name, replace(reading, position=misread, doubts=doubts))
    assert names(pile) == expected
