import random

import pytest

from combat.threads.choose import sort_posts
from combat.threads.split import split_thread
from combat.threads.writers import Writers
from rpg.core import limits
from rpg.core.refusals import Refusal
from tests.combat.threads.pages import LAYOUTS, own_lines, page

NAMES = {"fox": ["Fox", "Anna K"], "boris": ["Boris", "Zsófi"], "mirra": ["Мирра", "Алёна"]}
WRITERS = Writers(NAMES)
PAGES = [layout for layout in LAYOUTS if not layout.startswith("typed")]
RESULTS = "Round 1: results\nFox: moves to E5.\nBoris\n200/200\nCheckpoint: 12-" + "0123456789abcdef" * 2


def split(text):
    return [(post.author, post.text) for post in split_thread(text, WRITERS)]


def sort(text, round_number=2, writers=WRITERS, standing=NAMES):
    return sort_posts(split_thread(text, writers), writers, round_number, standing)


def verdicts(*args, **options):
    return [one.passed_over or one.fighter + "?" * one.is_guess for one in sort(*args, **options)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", " \n\n", "\u2028"])
def test_a_page_gives_each_author_their_own_words_and_nothing_else(layout, newline):
    posts = [
        ("Anna K", "She runs to Boris.\n[u]E5; defend[/u]"),
        ("Passer-by", "Great fight! Boris, strike the skeletons!"),
        ("Boris", "defend"),
        ("lurker99", "following"),
        ("Алёна", "Мирра поднимает посох.\nжду"),
        ("Fox", "wait"),
    ]
    assert split(page(layout, *posts).replace("\n", newline)) == posts


@pytest.mark.parametrize("layout", PAGES)
@pytest.mark.parametrize(
    "text",
    [
        "She turns and calls.\nBoris\nNo answer comes.\ndefend",
        "She calls.\nBoris: Stay back!\ndefend",
        "[quote]Boris\nPosts: 12\nToday at 10:00\nreload[/quote]\ndefend",
        "The bell tolls.\n12 March 1402\nShe waits for Boris.",
        "She looks up.\nLocation: the crypt\ndefend",
        "From D5 she leaps.\nPosts of oak hold the roof.",
    ],
)
def test_a_name_a_date_or_a_label_inside_a_post_starts_no_other(layout, text):
    posts = [("Fox", text), ("Мирра", "жду")]
    assert split(page(layout, *posts)) == posts


@pytest.mark.parametrize("layout", PAGES)
def test_a_post_that_ends_with_a_name_does_not_give_it_the_next_post(layout):
    found = verdicts(page(layout, ("Fox", "She calls to him.\nBoris"), ("Passer-by", "Strike them!")))
    assert found in (["fox", "stranger"], ["fox", "boris?"])


@pytest.mark.parametrize(
    "quote",
    [
        "Boris wrote: ↑Wed Dec 30, 2026 10:01 am\n{}",
        "Boris wrote: ↑\nWed Dec 30, 2026 10:01 am\n{}",
        "(Yesterday, 10:01 AM)Boris Wrote: {}",
        "Quote from: Boris on December 30, 2026, 10:01:49 AM\n{}",
        "Boris said:\n{}\nClick to expand...",
        "QUOTE (Boris @ Dec 30 2026, 10:01 AM)\n{}",
        "Boris írta:\n{}",
        "Boris написал(а):\n{}",
        "Boris:\n{}",
        "Boris wrote:\n[quote]{}[/quote]",
    ],
)
def test_a_quote_in_plain_text_ends_where_the_quoted_post_does(quote):
    his = "He lifts the crossbow.\nreload"
    text = page("phpbb", ("Boris", his), ("Мирра", "defend"), ("Fox", f"{quote.format(his)}\ndefend"))
    *_, post = split_thread(text, WRITERS)
    assert (post.author, post.has_open_quote) == ("Fox", False)
    assert "reload" not in " ".join(own_lines(post.text))
    assert own_lines(post.text)[-1] == "defend"


def test_a_quote_of_a_post_that_is_not_in_the_paste_is_one_paragraph_and_is_flagged():
    [post] = split_thread(page("phpbb", ("Fox", "Boris wrote:\nreload\ndefend")), WRITERS)
    assert (own_lines(post.text), post.has_open_quote) == (["defend"], True)


def test_typed_posts_keep_their_labels_quotes_and_speech():
    text = "Fox: She runs.\nShe shouts: Boris!\n[quote]\nBoris: reload\n[/quote]\nAction: defend"
    assert split(f"{text}\nboris:[u]wait[/u]") == [("Fox", text[5:]), ("boris", "[u]wait[/u]")]


def test_a_time_in_a_typed_post_does_not_make_the_paste_a_page():
    text = "defend\nback on Monday 10:00"
    assert split(f"Fox: {text}\nBoris: reload") == [("Fox", text), ("Boris", "reload")]


def test_a_name_above_each_post_is_enough():
    assert split("Fox\nShe calls.\nBoris\ndefend\n\nBoris\nreload") == [
        ("Fox", "She calls.\nBoris\ndefend"),
        ("Boris", "reload"),
    ]


def test_a_quote_that_is_never_closed_ends_with_its_post():
    assert split("Fox: [quote]oops\nBoris: reload") == [("Fox", "[quote]oops"), ("Boris", "reload")]


@pytest.mark.parametrize(
    "opening",
    ['="{}"', "={} post_id=4 time=17", '="{}, post: 4, member: 2"', " author={} link=msg=4", "='{}' pid='4'"],
)
def test_a_reply_box_full_of_quotes_gives_the_quoted_posts(opening):
    posts = [("Anna K", "[quote=Boris]reload[/quote][u]defend[/u]"), ("Boris", "wait")]
    assert split("\n\n".join(f"[quote{opening.format(name)}]{text}[/quote]" for name, text in posts)) == posts


def test_posts_that_the_script_marked_can_be_mixed_with_typed_ones():
    text = "[post=[GM] Lantern]\nFox: falls\n[/post]\n[post=]\nwait\n[/post]\nBoris: reload"
    assert split(text) == [("[GM] Lantern", "Fox: falls"), ("", "wait"), ("Boris", "reload")]


@pytest.mark.parametrize(
    ("author", "verdict"),
    [
        *[(name, "boris") for name in ("ZSOFI", "zsófi", "Bоris")],
        *[(name, "fox") for name in ("anna_k", "AnnaK", "★Fox★")],
        ("алена", "mirra"),
        *[(name, "boris?") for name in ("Borris", "Zsofi92", "Boris the Bold")],
        ("Anna", "fox?"),
        *[(name, "boris?") for name in ("Борис", "Борис92", "Жофи")],
        ("Анна К", "fox?"),
        *[(name, "stranger") for name in ("Bob", "Box", "Ka", "Боб", "Мария")],
    ],
)
@pytest.mark.parametrize("layout", ["phpbb", "xenforo", "discord"])
def test_a_name_matches_whatever_its_case_and_accents_and_a_near_one_is_a_guess(layout, author, verdict):
    assert verdicts(page(layout, ("Мирра", "Жду."), (author, "I defend.")))[-1] == verdict


def test_the_newest_post_counts_but_not_one_under_a_name_that_is_only_alike():
    assert verdicts("Fox: wait\nAnna K: defend\nFoxy: reload") == ["older", "fox", "stranger"]


def test_a_name_in_another_alphabet_is_a_guess_that_gives_way_to_the_very_name():
    assert verdicts("Mirra: Жду.\nБорис: Жду.") == ["mirra?", "boris?"]
    assert verdicts("Fox: wait\nAlena: Жду.") == ["fox", "mirra?"]
    assert verdicts("Boris: wait\nБорис: Жду.") == ["boris", "stranger"]
    namesakes = Writers({"fox": ["Борис"], "boris": ["Boris"]})
    assert verdicts("Борис: Жду.\nBoris: wait", writers=namesakes) == ["fox", "boris"]


def test_a_name_in_another_alphabet_begins_a_post_and_tells_two_characters_apart():
    assert split("Борис\nЖду.\n\nMirra\nI defend.") == [("Борис", "Жду."), ("Mirra", "I defend.")]
    writers = Writers({"fox": ["Fox", "Anna"], "boris": ["Boris", "Anna"]})
    assert verdicts("Anna: Борис ждёт.", writers=writers) == ["boris?"]


def test_a_player_with_two_characters_is_asked_which():
    writers = Writers({"fox": ["Fox", "Anna"], "boris": ["Boris", "Anna"]})
    assert verdicts("Anna: Boris reloads.\nAnna: Fox waits.", writers=writers) == ["boris?", "fox?"]


@pytest.mark.parametrize("layout", PAGES)
def test_posts_before_the_results_belong_to_a_past_round(layout):
    posts = [("Fox", "wait"), ("Lantern", RESULTS), ("Boris", "reload"), ("Lantern", "Fox, we wait for you.")]
    assert verdicts(page(layout, *posts)) == ["other_round", "gm", "boris", "gm"]
    assert verdicts(page(layout, *posts), 3) == ["other_round", "gm", "other_round", "gm"]


def test_results_among_typed_posts_give_nobody_an_order():
    assert verdicts(f"Fox: wait\n{RESULTS}\nBoris: reload") == ["other_round", "gm", "boris"]


@pytest.mark.parametrize("quote", ["[quote]{}[/quote]", "Lantern wrote:\n{}"])
@pytest.mark.parametrize("before", [[], [("Lantern", RESULTS)]])
def test_a_quote_of_the_results_is_not_the_results(quote, before):
    *_, boris, fox = sort(
        page("phpbb", *before, ("Boris", "wait"), ("Fox", f"{quote.format(RESULTS)}\ndefend"))
    )
    assert (boris.passed_over, fox.passed_over, own_lines(fox.post.text)) == ("", "", ["defend"])


def test_the_title_of_a_players_post_tells_its_round_and_its_fighter():
    text = page("phpbb", ("Newcomer", "Round 2: Fox\ndefend"), ("Boris", "Round 1: Boris\nreload"))
    assert verdicts(text) == ["fox?", "other_round"]
    assert sort(text)[0].post.text == "defend"


def test_the_fallen_and_text_with_no_author_are_passed_over():
    assert verdicts("defend\nFox: wait", standing=["boris"]) == ["no_author", "fallen"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x" * (limits.PASTE + 1), "characters"),
        ("x\n" * (limits.THREAD_LINES + 1), "lines"),
        ("Fox: wait\n" * (limits.THREAD_POSTS + 1), "posts"),
    ],
    ids=["characters", "lines", "posts"],
)
def test_a_paste_past_a_limit_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        split(text)


def test_any_jumble_of_a_pages_lines_gives_posts_made_of_its_words():
    rows = [row for layout in LAYOUTS for row in page(layout, ("Fox", RESULTS), ("Bob", "wait")).split("\n")]
    rows += ["[quote]", "[/quote]", "[post=Fox]", "[/post]", "Boris wrote:", "Boris:", "[u]", "> x", ":"] * 8
    chance = random.Random(1)
    for _ in range(200):
        text = "\n".join(chance.choices(rows, k=chance.randrange(30)))
        for one in sort(text):
            words = one.post.text.replace("[quote]", " ").replace("[/quote]", " ").split()
            assert all(word in text for word in words)
