"""Invented names, each used once, and the same whatever the seed."""

import itertools
import random
from collections.abc import Iterator

REGIONS = "North South East West Coast Lakes Highland Island"
TOWNS = """Ashwick Brackenford Calderby Dunmarsh Eldermouth Foxhaven Glenmarrow Harrowmere
    Ironvale Juniper Kestrelby Larkspur Millbrae Northolme Oakenshaw Pebbleton Quarrydale
    Ravenmoor Saltcombe Thornwick Umberley Violetta Wrenfield Yarrowby"""
CLUB_KINDS = "United Rovers City Athletic Town Albion Wanderers"
FIRST_NAMES = """Adam Aron Bruno Caio Dario Davit Eli Emil Enzo Felix Finn Goran Hugo Idris Ilan
    Ivo Jonas Joël Kofi Lars Leo Luca Malik Mateo Milo Nico Noé Omar Oskar Pavel Rafa Rémi Sami
    Sören Tariq Teo Tomás Umar Viktor Yann Yuto"""
SURNAME_STARTS = """Ald Bar Bel Cas Cor Dal Dov Esk Fal Fen Gar Hal Jov Kel Kor Lan Lum Mor Nav
    Orl Pel Quin Ros Sal Tav Tor Ulv Val Wen Zan"""
SURNAME_ENDS = "ado ani berg by court dal enko ero ez ford ier ini man mont ović sen ton wick"


def league_names() -> Iterator[str]:
    return _endless([f"Simulated {region} League" for region in REGIONS.split()])


def club_names() -> Iterator[str]:
    return _endless(_every_pairing(TOWNS.split(), CLUB_KINDS.split()))


def person_names() -> Iterator[str]:
    surnames = [start + end for start in SURNAME_STARTS.split() for end in SURNAME_ENDS.split()]
    first_names = FIRST_NAMES.split()
    for words in first_names, surnames:
        random.Random(0).shuffle(words)
    return _endless(_every_pairing(first_names, surnames))


def _every_pairing(firsts: list[str], seconds: list[str]) -> list[str]:
    """Step through both lists together; their lengths share no factor, so no pairing repeats."""
    pairings = zip(itertools.cycle(firsts), itertools.cycle(seconds))
    return [" ".join(words) for words in itertools.islice(pairings, len(firsts) * len(seconds))]


def _endless(names: list[str]) -> Iterator[str]:
    yield from names
    for number in itertools.count(2):
        yield from (f"{name} {number}" for name in names)
