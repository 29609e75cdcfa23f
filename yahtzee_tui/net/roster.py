"""Who belongs to a shared table, and what its lobby has settled."""

import json
import secrets
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from yahtzee_tui.engine import DEFAULT_RULES, Player, RuleSet
from yahtzee_tui.engine.players import checked_name, name_key
from yahtzee_tui.engine.rule_description import rules_from_json, rules_to_json
from yahtzee_tui.net import protocol
from yahtzee_tui.storage.formats.move_json import player_from_json, player_to_json
from yahtzee_tui.storage.formats.record_json import best_of_from_json
from yahtzee_tui.storage.formats.strict_json import Document, as_bool, as_str, compact


@dataclass(eq=False)
class Member:
    """A person at the table. Names are unique there, so a name also tells the seat."""

    name: str
    token_hash: str
    seated: bool = False
    """False for a watcher."""


@dataclass
class Roster:
    members: list[Member] = field(default_factory=list)
    """In order of arrival, so the first is the host."""
    players: list[Player] = field(default_factory=list)
    """The lobby's seats. Once the game has begun, it has its own."""
    rules: RuleSet = DEFAULT_RULES
    best_of: int | None = None
    last_game: Document | None = None
    """The transcript of the game before this one, for a player who missed its end."""

    def named(self, name: str) -> Member | None:
        key = name_key(name)
        return next((member for member in self.members if name_key(member.name) == key), None)

    def holder_of(self, token: str | None) -> Member | None:
        wanted = token and _hashed(token)
        return next((member for member in self.members if member.token_hash == wanted), None)

    def enrol(self, name: str) -> tuple[Member, str]:
        """A new member, and the token that proves it."""
        token = secrets.token_hex(16)
        self.members.append(Member(name, _hashed(token)))
        return self.members[-1], token

    def as_text(self) -> str:
        return compact(
            {
                "members": [vars(member) for member in self.members],
                "players": [*map(player_to_json, self.players)],
                "rules": rules_to_json(self.rules),
                "best_of": self.best_of,
                "last_game": self.last_game,
            }
        )

    @classmethod
    def from_text(cls, text: str) -> "Roster":
        """Raises BadMessage."""
        with protocol.reading():
            document = json.loads(text)
            host, *others = map(_member, document["members"])
            return cls(
                [host, *others],
                [*map(player_from_json, document["players"])],
                rules_from_json(document["rules"]),
                best_of_from_json(document["best_of"]),
                document["last_game"],
            )


def _member(document: Any) -> Member:
    name = checked_name(as_str(document["name"]))
    return Member(name, as_str(document["token_hash"]), as_bool(document["seated"]))


def _hashed(token: str) -> str:
    """Only this is stored, so that a copy of the database opens no seat."""
    return sha256(token.encode(errors="replace")).hexdigest()
