"""markdown-it, set up to tell where its tokens stand."""

from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_InlineRule = Callable[[StateInline, bool], bool]


@cache
def parser() -> MarkdownIt:
    made = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    made.validateLink = lambda url: True  # type: ignore[method-assign]  # nothing is ever shown
    made.block.ruler.at("reference", _reference)
    for name in ("autolink", "backticks", "image", "link"):
        rule = getattr(rules_inline, name.removesuffix("s"))
        made.inline.ruler.at(name, _noting_end(rule))
    return made


def _reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A footnote of one word would pass for a link's definition."""
    is_footnote = state.src.startswith("[^", state.bMarks[start] + state.tShift[start])
    return not is_footnote and rules_block.reference(state, start, end, silent)


def _noting_end(rule: _InlineRule) -> _InlineRule:
    def noting(state: StateInline, silent: bool) -> bool:
        count = len(state.tokens)
        has_matched = rule(state, silent)
        if has_matched and len(state.tokens) > count:
            state.tokens[-1].meta["end"] = state.pos
        return has_matched

    return noting
