"""An audit in plain words."""

from collections.abc import Iterator
from math import ceil, floor, log10
from typing import Any

from solitaires.core.numbers import one_in, percent
from solitaires.core.report import Bars, Block, Column, Heading, Prose, Report, Rows, Series, Tone
from solitaires.core.text import counted, listed, sentence
from solitaires.lab.audit import verdict
from solitaires.lab.audit.verdict import ENOUGH, ENOUGH_TO_SUSPECT, Audit, Check, Count

VERDICT_TONES: dict[str, Tone] = {"consistent": "good", "suspicious": "bad", "too-few": "strong"}
_RAREST = 1e-9  # rarer chances are not told apart in words
_PATTERN_BARS = ("multiples", "straights", "colours", "flushes")
_OTHER_BARS = ("ranks", "suits", "carry_over")


def audit_json(audit: Audit) -> dict[str, Any]:
    return {
        "layouts": audit.layouts,
        "verdict": audit.verdict,
        "p": audit.p,
        "summary": verdict_sentence(audit),
        "tests": {check.name: check.to_json(audit.corrected(check)) for check in audit.checks},
    }


def audit_report(audit: Audit) -> Report:
    blocks: list[Block] = [Prose(verdict_sentence(audit), VERDICT_TONES[audit.verdict])]
    if audit.layouts:
        blocks += _bars(audit)
    if audit.layouts >= ENOUGH_TO_SUSPECT:
        blocks += [*_surprise(audit), *_tests(audit), *_blind_spots(audit)]
    return Report("", blocks)


def verdict_sentence(audit: Audit) -> str:
    size = counted(audit.layouts, "layout")
    if audit.verdict == "too-few":
        return f"Too few layouts to judge: {audit.layouts} so far, and it takes {ENOUGH} or more."
    if audit.verdict == "consistent":
        return f"These {size} are consistent with a fair shuffle."
    worst = audit.failed[0]
    reasons = listed([check.title for check in audit.failed], 3)
    return f"These {size} are suspicious for their {reasons}: {count_words(worst.oddest)}."


def count_words(count: Count) -> str:
    expected = count.expected
    usual = f"about {expected:,.{int(expected < 100)}f}" if expected >= 0.05 else "almost none"
    return f"the count of {count.subject} is {count.seen:,}, where a fair shuffle gives {usual}"


def chance_words(chance: float, at_most: bool = False) -> str:
    if chance < _RAREST:
        return "less than 1 in a billion"
    words = one_in(chance) if chance < 0.1 else percent(chance, 0)
    return f"at most {words}" if at_most else words


def _check_bars(check: Check, title: str, caption: str) -> Bars:
    series = [
        Series("observed", [count.seen for count in check.counts]),
        Series("expected", [count.expected for count in check.counts], tone="dim"),
    ]
    return Bars([count.label for count in check.counts], series, title=title, caption=caption)


def _bars(audit: Audit) -> Iterator[Block]:
    """The tests that failed come first, the worst of them at the top."""
    leading = [check.name for check in audit.failed]
    yield Heading("Observed beside expected")
    for name in dict.fromkeys([*leading, *_PATTERN_BARS, *_OTHER_BARS]):
        check = audit[name]
        title = check.title.capitalize()
        if check.looked_at > len(check.counts):
            title += f": the most and the least of {check.looked_at} counts"
        yield _check_bars(check, title, _caption(audit, check))


def _caption(audit: Audit, check: Check) -> str:
    """It speaks for one test, where the verdict is about them all."""
    if audit.verdict == "too-few":
        return verdict_sentence(audit)
    counts = f"In {counted(audit.layouts, 'layout')}, these counts"
    if check in audit.failed:
        return f"{counts} are suspicious: {count_words(check.oddest)}."
    if others := [other.title for other in audit.failed]:
        return f"{counts} pass, but the layouts are suspicious for their {listed(others, 3)}."
    return f"{counts} are consistent with a fair shuffle."


def _surprise(audit: Audit) -> Iterator[Block]:
    check = audit.ranked[0]
    count = check.oddest
    found = count_words(count)
    yield Heading("The most surprising finding")
    words = (
        f"{sentence(found)}. Taken alone, the chance of that many or "
        f"{'more' if count.is_high else 'fewer'} is {chance_words(count.tail)}."
    )
    if check.by_table and check.p < 0.05:
        words += f" The counts behind the test of {check.title} stray together too."
    yield Prose(words)
    yield Prose(_in_context(audit))
    if advice := _advice(audit):
        yield Prose(advice)


def _in_context(audit: Audit) -> str:
    looked_at = f"The audit looks at {sum(check.looked_at for check in audit.checks)} counts"
    if audit.p >= 0.5:
        return (
            f"{looked_at}, and may look again after every layout. Allowing for that, this is no "
            "evidence against the dealer."
        )
    share = chance_words(audit.p, at_most=True)
    return (
        f"{looked_at}. Allowing for that, and for a look after every layout, the chance that a "
        f"fair log ever holds such evidence is {share}. The audit calls 1 in 100, or less, "
        "suspicious."
    )


def _advice(audit: Audit) -> str:
    failed = {check.name for check in audit.failed}
    if not failed:
        return ""
    words = []
    if "repeats" in failed and audit.first_repeat:
        first, second = audit.first_repeat
        words.append(
            f"Layouts {first:,} and {second:,} hold the same cards: if a deal was restarted or "
            "logged twice, take the copy out."
        )
    if failed & {"rank_by_column", "card_by_column"}:
        words.append("The column tests need each layout's cards in the order of its columns.")
    words.append(
        "Logging only the deals that look odd can make a fair dealer look suspicious. To confirm, "
        "log every deal afresh."
    )
    return " ".join(words)


def _tests(audit: Audit) -> Iterator[Block]:
    failed = [check.name for check in audit.failed]
    yield Heading("Every test")
    yield Rows(
        [Column("test"), Column("p", "number", 4), Column("corrected p", "number", 4), Column("")],
        [
            [c.title, c.p, audit.corrected(c), "suspicious" if c.name in failed else "passes"]
            for c in audit.checks
        ],
        frozenset(i for i, check in enumerate(audit.checks) if check.name in failed),
        caption=f"{verdict_sentence(audit)} A test fails if its corrected p is 0.01 or less.",
    )


def _blind_spots(audit: Audit) -> Iterator[Block]:
    examples = [
        ("layouts with no pair", audit["multiples"]),
        ("aces, or any one rank", audit["ranks"]),
        ("any one suit", audit["suits"]),
        ("any one card", audit["cards"]),
        ("one rank in one column", audit["rank_by_column"]),
        ("cards shown again next time", audit["carry_over"]),
    ]
    stock = _two_digits(verdict.largest_stock_caught(audit))
    yield Heading(f"What {counted(audit.layouts, 'layout')} could have missed")
    yield Prose(
        "No log proves a shuffle fair. A dealer with a bias as large as one of these is caught "
        "nine times in ten; a smaller bias could slip through."
    )
    yield Rows(
        [Column("bias in"), Column("too rare by", "number"), Column("too common by", "number")],
        [[label, *_biases(audit, check)] for label, check in examples],
    )
    yield Prose(
        f"A dealer who picks among stored deals is caught as often if there are up to about "
        f"{stock:,} of them. The audit sees only the up-cards: "
        "it says nothing of the face-down cards or the stock."
    )


def _biases(audit: Audit, check: Check) -> Iterator[str]:
    count = check.counts[0]
    for caught in (verdict.caught_below, verdict.caught_above):
        if (mean := caught(audit, check, count)) is None:
            yield "unseen at any size"
        else:
            change = abs(mean / count.expected - 1) * 100  # rounded up, to claim no more
            yield f"{ceil(change * 10) / 10}%" if change < 10 else f"{ceil(change):,}%"


def _two_digits(number: int) -> int:
    unit: int = 10 ** max(floor(log10(number)) - 1, 0)
    return number // unit * unit
