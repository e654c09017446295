"""Which hand-ins are one pupil's. That follows from what they hold, in whatever order they were read."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wizardprob.state.class_work import in_alphabet, told_apart
from wizardprob.state.hand_ins.version import Version, counting, in_order
from wizardprob.support.language import _

Words = frozenset[str]


class Pupil(NamedTuple):
    """One row of the teacher's table, with all that was handed in for it."""

    name: str
    versions: list[Version]  # the earliest first
    counting: list[Version]  # one; or several, between which the teacher has to choose

    @property
    def number(self) -> int:
        """What the teacher's commands call the row: the number of a version in it."""
        return min(version.number for version in self.versions)

    @property
    def is_undecided(self) -> bool:
        """Whether it cannot be told which version is the later."""
        return len(self.counting) > 1


def pupils_of(versions: Sequence[Version]) -> list[Pupil]:
    """The rows for the hand-ins of one lesson, in the order of their names."""
    rows = [in_order(row) for row in _merged(_rows(versions))]
    pupils = [Pupil(_name(row), row, counting(row)) for row in rows]
    pupils.sort(key=lambda pupil: (in_alphabet(pupil.name), pupil.number))
    names = told_apart([pupil.name for pupil in pupils])
    return [pupil._replace(name=name) for pupil, name in zip(pupils, names, strict=True)]


def namesakes(pupils: Iterable[Pupil]) -> list[list[Pupil]]:
    """The rows that have one name, though nothing shows that they are one pupil's."""
    by_name = defaultdict(list)
    for pupil in pupils:
        by_name[_words(_name(pupil.versions))].append(pupil)
    return [same for same in by_name.values() if len(same) > 1]


def name_giver(row: Sequence[Version]) -> Version:
    """The version after which a row is called: by the teacher's name for it, or else the fullest one."""

    def rank(version: Version) -> tuple[object, ...]:
        name, nickname = version.answers.name, version.answers.work.nickname.strip()
        stand_ins = bool(version.sender), bool(nickname)
        return bool(version.given_name), bool(name), not version.merged_into, len(name), stand_ins

    return max(reversed(row), key=rank)


def _name(row: Sequence[Version]) -> str:
    """Work without a name goes by its sender, its nickname, or else by its file."""
    version = name_giver(row)
    name = (
        version.given_name or version.answers.name or version.sender or version.answers.work.nickname.strip()
    )
    return name or version.source.removesuffix(".txt") or _("Work without a name")


def _words(name: str) -> Words:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return frozenset(re.findall(r"\w+", folded) or folded.split())


def _rows(versions: Sequence[Version]) -> list[list[Version]]:
    """The rows before the teacher has merged any. A file of format 1 has only its name to go by."""
    rows: list[list[Version]] = []
    by_work, by_name = defaultdict(list), defaultdict(list)
    for version in versions:
        pupil, name = version.answers.work.pupil, version.answers.name
        if version.is_apart or not (pupil or name):
            rows.append([version])
        elif pupil:
            by_work[pupil].append(version)
        else:
            by_name[_words(name)].append(version)
    known = [row for work in by_work.values() for row in _by_signature(work)]
    for words, old in by_name.items():
        carried_on = [row for row in known if _words(_handed_name(row)) == words and _has_all_of(row, old)]
        if len(carried_on) == 1:
            carried_on[0].extend(old)
        else:
            rows.append(old)
    return rows + known


def _handed_name(row: Sequence[Version]) -> str:
    return max((version.answers.name for version in row), key=len)


def _has_all_of(row: Sequence[Version], others: Sequence[Version]) -> bool:
    return all(any(version.supersedes(other) for version in row) for other in others)


def _by_signature(versions: Sequence[Version]) -> Iterator[list[Version]]:
    """One work's rows: partners hand it in under two names. A shortened name, or none, is no other one.

    A version that may be either partner's gets a row of its own, unless it has nothing new for any of them.
    """
    signatures = _signatures(versions)
    different = set(signatures.values())
    rows: dict[Words, list[Version]] = {
        words: [] for words in sorted(different, key=sorted) if not any(words < other for other in different)
    }
    doubtful = []
    for version, words in signatures.items():
        fitting = [row for full, row in rows.items() if words <= full]
        if len(fitting) == 1:
            fitting[0].append(version)
        else:
            doubtful.append((version, fitting))
    unplaced: list[Version] = []
    for version, fitting in doubtful:
        is_old = all(_has_all_of(row, [version]) for row in fitting)
        (fitting[0] if is_old else unplaced).append(version)
    yield from filter(None, [*rows.values(), unplaced])


def _signatures(versions: Sequence[Version]) -> dict[Version, Words]:
    """The names on one work. If it has none, and lies in two folders just the same, those are its names."""
    if any(version.answers.name for version in versions):
        return {version: _words(version.answers.name) for version in versions}
    folders = defaultdict(set)
    for version in versions:
        if version.folder:
            folders[version.fingerprint].add(version.folder)
    senders = {folder for same in folders.values() if len(same) > 1 for folder in same}
    return {version: frozenset(senders & {version.folder}) for version in versions}


def _merged(rows: list[list[Version]]) -> list[list[Version]]:
    """The rows after the teacher's merges."""
    row_of = {version.number: row for row in rows for version in row}
    for version in [version for row in rows for version in row if version.merged_into in row_of]:
        row, target = row_of[version.number], row_of[version.merged_into]
        if row is not target:
            target += row
            row_of |= {each.number: target for each in row}
            row.clear()
    return list(filter(None, rows))
