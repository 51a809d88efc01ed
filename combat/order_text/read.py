"""Reading a player's post into an order: word for word if that can be done, and otherwise as a story."""

from itertools import groupby, pairwise

from combat.order_text.clauses import told_in, unsure
from combat.order_text.patterns import find
from combat.order_text.post import Post
from combat.order_text.reader import Reader, Reading, too_long
from combat.order_text.scene import OrderContext
from combat.order_text.story import with_story
from combat.order_text.story_terms import story_terms
from combat.order_text.terms import Glossary, Term, text_of
from combat.order_text.tokens import Token
from combat.order_text.vocabulary import GRAMMAR
from combat.rules.catalog.rulebook import Rulebook
from combat.rules.orders import Defend, Order, Reload, Switch
from combat.rules.state import Fight
from combat.rules.view import gm_view
from rpg.core import limits
from rpg.core.refusals import Refusal

MOST_TOKENS, LONGEST_STORY, LONGEST_SENTENCE, MOST_AROUND = 100 * limits.ACTIONS, 1000, 150, 20
TWICE = {(Defend(), Defend()), (Reload(), Reload())}


def read_post(text: str, scene: OrderContext) -> Reading:
    """Raises `Refusal` for a post that is empty or past a limit, and for a fighter who cannot be ordered."""
    if len(text) > limits.PROSE:
        raise Refusal("A post can have at most %(most)s characters.", most=limits.PROSE)
    if not scene.fighter.standing:
        raise Refusal("%(name)s has fallen.", name=scene.fighter.name)
    post, reader = Post(text, Glossary(scene)), Reader(scene)
    if sum(map(len, post.marked)) > MOST_TOKENS:
        raise too_long()
    around = [story_terms(post, one) for one in post.around[-MOST_AROUND:] if len(one) <= LONGEST_SENTENCE]
    for passage in [[one] for one in post.marked] if post.is_list else filter(None, [post.marked]):
        reader = _with_passage(reader, post, passage, [] if post.is_list else around)
    if not (reader.reading.phrases or reader.reading.stacks):
        raise Refusal("There is no order in this post, outside its quotes.")
    reading, kinds = reader.reading, [f"order:{action.type}" for action in reader.reading.order]
    doubts = (one for one in around if find([term.tagged(*kinds) for term in one], *GRAMMAR["around"]))
    return reading.doubted(unsure([Term(" … ".join(text_of(post.text, it) for it in doubts), 0, 0, ())]))


def read_line(line: str, rulebook: Rulebook, fight: Fight, fighter_id: str) -> Order:
    """A scenario's order, read with all that the GM knows. Raises `Refusal` unless it is clear."""
    reading = read_post(line, OrderContext(rulebook, gm_view(fight), fighter_id, knows_hidden_spells=True))
    for phrase in reading.flagged:
        why = phrase.refusal or phrase.guess
        raise Refusal("Cannot read “%(phrase)s”. %(why)s", phrase=phrase.text[: limits.REASON], why=why)
    if reading.stacks:
        raise Refusal("Write each fighter's order on its own line.")
    return reading.order


def _with_passage(reader: Reader, post: Post, marked: list[list[Token]], around: list[list[Term]]) -> Reader:
    """A passage is bare if the order is all that its sentences say."""
    runs = [list(run) for tokens in marked for is_marked, run in groupby(tokens, post.is_marked) if is_marked]
    is_said = any(tokens[0].start in post.spoken for tokens in marked)
    is_bare = runs == marked and not is_said and not any(find(terms, "correction") for terms in around)
    exact = _word_for_word(reader, post, runs)
    order, is_read = exact.reading.order, exact.reading.flagged == reader.reading.flagged
    # A story may tell one deed twice, or the drawing of a sword that is in hand.
    is_retold = Switch(reader.so_far.holding) in order or not TWICE.isdisjoint(pairwise(order))
    if is_read and is_bare and (post.is_list or ";" in post.text or not is_retold):
        return exact
    if sum(map(len, marked)) > LONGEST_STORY or max(map(len, marked)) > LONGEST_SENTENCE:
        raise too_long()
    sentences = sorted([story_terms(post, tokens) for tokens in marked] + around, key=lambda it: it[0].start)
    story = with_story(reader, post, told := list(told_in(sentences, reader.scene)))
    if is_read:
        doubts = (one.has("detail") or (one.has("marked") and one.doubt()) for one in told)
        agrees = story.reading.is_clear and (is_bare or story.reading.order == order)
        return story if agrees or (not is_bare and (is_retold or any(doubts))) else exact
    # Where a terse line stays unread, to name the word at fault is the better help.
    is_terse = story.reading.order == reader.reading.order or not any(it.has("doer|unknown") for it in told)
    is_plain = story.reading.stacks or story.reading.flagged == reader.reading.flagged
    return exact if post.is_list and is_bare and is_terse and not is_plain else story


def _word_for_word(reader: Reader, post: Post, runs: list[list[Token]]) -> Reader:
    for tokens in runs:
        # A name made of everyday words, such as "Fire Guard", is one unless that leaves the sentence unread.
        ways = [reader.with_terms(post.text, post.terms(tokens, wordy=wordy)) for wordy in (True, False)]
        reader = next((way for way in ways if way.reading.flagged == reader.reading.flagged), ways[0])
    return reader
