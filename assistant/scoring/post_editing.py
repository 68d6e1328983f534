"""How far a draft is from its post-edit."""

from assistant.difficulty.labels import ter_words


def bleu_plus_one(draft: str, final: str) -> float:
    """Lin and Och's smoothed BLEU of one sentence, over the same tokens as TER. In per cent."""
    from sacrebleu import BLEU  # a tenth of a second, which opening a project can do without

    scorer = BLEU(tokenize="none", force=True, smooth_method="add-k", effective_order=True)
    drafted, wanted = (" ".join(ter_words(text)) for text in (draft, final))
    return min(scorer.sentence_score(drafted, [wanted]).score, 100)
