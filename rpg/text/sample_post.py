"""The test post: each tag and switch once, so that a forum's preview shows which of them it has."""

from django.utils import translation
from django.utils.translation import gettext as _

from rpg.markup import document, forum
from rpg.markup.dialects import SPOILERS, Dialect
from rpg.models import Campaign
from rpg.wording import money_name

AWKWARD_NAMES = ("[/b]", "a[/nobbc][i]x", ":D", "8)", "Dr.No", "@everyone", "a|b", "Őz Лиса")
SPOILER_NUMBERS = {key: number for number, key in enumerate(SPOILERS) if key != "none"}
EXAMPLE_LINK = "https://example.org/"


def sample_post(campaign: Campaign) -> str:
    dialect = campaign.dialect
    with translation.override(campaign.language):
        sections = [_written(dialect.with_switches(tables=True, lists=True), *_basics(), *_table())]
        if dialect.markup == "discord":
            sections.append(_written(dialect, *_spoiler(1)))
        elif dialect.takes_tags:
            sections += [
                _written(dialect.with_switches(spoiler=key), *_spoiler(number))
                for key, number in SPOILER_NUMBERS.items()
            ]
    return "\n\n".join(sections)


def _written(dialect: Dialect, *blocks: document.Block) -> str:
    return "\n\n".join(forum.render(document.Document(blocks), dialect))


def _basics() -> list[document.Block]:
    styles: list[document.Inline] = [
        document.bold(document.Own(_("bold"))),
        document.Styled("italic", document.Own(_("italic"))),
        document.Styled("underline", document.Own(_("underlined"))),
        document.Styled("good", document.Own(_("in colour"))),
        document.Link(EXAMPLE_LINK, document.Own(_("a link"))),
    ]
    return [
        document.Heading(document.Own(_("Test post")), is_title=True),
        document.Lines((document.joined(styles), document.Own("⚔ ✓ → × − █"))),
        document.Code(("  A B C", "1 . → .", "2 █ . .")),
        document.Lines((document.bold(document.Own(_("Awkward names"))),)),
        document.Bullets(AWKWARD_NAMES),
    ]


def _table() -> list[document.Block]:
    head = (document.Own(_("Name")), money_name())
    return [
        document.Lines((document.bold(document.Own(_("Table"))),)),
        document.Table(head, (("Őz", document.Own("12")), ("Лиса", document.Own("345")))),
    ]


def _spoiler(number: int) -> list[document.Block]:
    label = document.bold(document.say(_("Spoiler %(number)s"), number=number))
    return [
        document.Lines((label,)),
        document.Spoiler(
            document.Own(_("Details")), (document.Lines((document.Own(_("This should be folded away.")),)),)
        ),
    ]
