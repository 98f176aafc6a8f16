"""Which words and pieces of words get a row in the table."""

from collections import Counter, defaultdict

from pagefacts.semantics.splitting import fold, spelled
from training import teacher

_TEACHERS_PIECES = 170_000
_FEWEST_SITES = 3
_LONGEST_WORD = 24
_WHOLE_FROM = 5


def vocabulary(page_texts, lexicon_texts):
    """Each folded entry, with the spelling that the teacher is shown. `page_texts` are (site, text) pairs."""
    spellings = {}
    for piece in teacher.pieces():
        entry = fold(piece)
        bare = entry.removeprefix("##")
        if spelled(bare) != [bare] or (bare.isdigit() and len(bare) > 2) or (entry != bare and _is_unspaced(bare)):
            continue
        if entry in spellings:
            spellings[entry] = piece if piece == spellings[entry].lower() else spellings[entry]
        elif len(spellings) < _TEACHERS_PIECES:
            spellings[entry] = piece
    for entry, spelling in (*_used_on_pages(page_texts), *(pair for text in lexicon_texts for pair in _entries(text))):
        spellings.setdefault(entry, spelling)
    # A long ending that is a word too, as in a compound, means what the word does.
    twins = {f"##{entry}" for entry in spellings if len(entry) >= _WHOLE_FROM}
    return {entry: spelling for entry, spelling in spellings.items() if entry not in twins}


def _used_on_pages(page_texts):
    sites, spellings = defaultdict(set), defaultdict(Counter)
    for site, text in page_texts:
        for entry, spelling in _entries(text):
            sites[entry].add(site)
            spellings[entry][spelling] += 1
    common = sorted(entry for entry in sites if len(sites[entry]) >= _FEWEST_SITES)
    return [(entry, spellings[entry].most_common(1)[0][0]) for entry in common]


def _entries(text):
    for token in text.split():
        token = token.strip(".,:;!?()\"'")
        found = spelled(token)
        for entry in found:
            if not entry.isdigit() and len(entry) <= _LONGEST_WORD:
                yield entry, token.lower() if len(found) == 1 else entry


def _is_unspaced(word):
    return "\u2e80" <= word[0] <= "\u9fff"
