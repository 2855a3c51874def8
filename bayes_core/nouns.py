"""An author's nouns. The English spelling rules here only fill in a form that the author left out."""

from fractions import Fraction
from typing import NamedTuple

from bayes_core.formatting import count
from bayes_core.messages import is_singular, pgettext


class Word(NamedTuple):
    one: str
    many: str

    def after(self, amount: Fraction | int) -> str:
        """The form that follows a count."""
        return self.one if is_singular(amount) else self.many

    def counted(self, amount: Fraction | int, shown: str = "") -> str:
        """1 alarm, 0.5 alarms. `shown` is the count, if it needs markup."""
        number = shown or count(amount)
        return pgettext("a count of something", "{count} {noun}", count=number, noun=self.after(amount))

    def in_full(self) -> "Word":
        """“quiet, quiet readings” gives “quiet reading” for one."""
        phrase = self.many.startswith(f"{self.one} ") and not self.many.endswith("es")
        return Word(self.many.removesuffix("s"), self.many) if phrase else self


def plural(noun: str) -> str:
    if noun.endswith(("s", "x", "ch", "sh")):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if noun.endswith("y") and noun[-2:-1] not in "aeiou" else f"{noun}s"
