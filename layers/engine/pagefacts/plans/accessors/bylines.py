"""The names in a byline, without its lead-in, its date, a job title or a reviewer."""

import re

from pagefacts.values.names import CREDITED_AS, CREDITS, is_job
from pagefacts.values.patterns import lazy

_LEAD_VERBS = (
    "written|posted|published|authored|created|submitted|compiled|story|words|text|recipe|article|post|blog|guide|review"
    "|écrit|publié|posté|rédigé|recette|geschrieben|verfasst|rezept|escrito|publicado|receta|scritto|geschreven"
)
LEAD_IN = lazy(
    rf"\b(?:(?i:(?:{_LEAD_VERBS}) (?:by|par|von|por|da|di|de|door))\b"
    r"|[Bb]y(?![a-z])|BY\b|(?:[Pp]ar|[Vv]on|[Pp]or|[Dd]oor)\b"
    rf"|(?i:{CREDITS})\b|^A[vf](?=:? [A-ZÅÄÖÆØ])|文(?=[:：/／|｜])"
    rf"|(?i:(?:about the |meet the )?(?:{CREDITED_AS}))(?= ?[:：／]| ?$))[ :：/／|｜]{{0,3}}",
    re.MULTILINE,
)
_CHECKED_BY = lazy(
    r"(?:review|check|edit|verifi|approv|test|updat|power|sponsor|design|develop|inspir|adapt|illustrat)\w* $"
    r"|(?:photo|image|picture|art|video|illustration)\w* $"
    r"|(?:directed|produced|narrated|translated|organi[sz]ed|sold|shipped|fulfilled|manufactured) $",
    re.IGNORECASE,
)
_MONTHS = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?"
_END = lazy(
    r"[•|｜·∙●⋅/–—»@（]| - |\d| (?:on|in|at|for|am|le|el|is|was) |\((?![^\W\d]+\))"
    rf"|(?i:(?:{_MONTHS}|nov(?:ember)?|dec(?:ember)?)\.? \d|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b)"
    r"|(?i:(?:last )?(?:updated|modified)|published|posted|(?:medically |peer )?reviewed|edited|fact.checked)\b"
)
_JOINER = lazy(r"(,? (?:and|&|et|und|y|e|en|og|och|i|ja|ve|dan|и) |[,;] ?)")
_PARTICLES = "de del della der den di da dos du la le van von bin al el ter ten y"
_LONGEST_BYLINE = 300
_MOST_LINES = 4


def names_in(lines: list[str]) -> str | None:
    """What follows the first lead-in such as `By`, or else what the first line starts with."""
    text = "\n".join(lines[:_MOST_LINES])[:_LONGEST_BYLINE]
    lead_ins = list(LEAD_IN.finditer(text))
    start = next((found.end() for found in lead_ins if introduces_author(text, found.start())), 0)
    if not start and lead_ins and _CHECKED_BY.match(text[: lead_ins[0].start()]):
        return None
    line = text[start:].lstrip("\n :•|·/–—-").partition("\n")[0]
    end = _END.search(line, 1)
    if end and end[0].isdigit() and " " not in line:
        end = None  # A handle, such as `cook42`.
    return _without_job_title((line[: end.start()] if end else line).strip(" ,;:-")) or None


def introduces_author(text: str, at: int) -> bool:
    """Whether the lead-in at this place credits the author, and not a reviewer, a photographer or half a name."""
    before = text[max(0, at - 20) : at].rpartition("\n")[2]
    if text[at : at + 3].lower() == "von" and before[-2:-1].isalpha():
        return False
    return not _CHECKED_BY.search(before)


def looks_like_name(text: str) -> bool:
    parts = text.split()
    capitalised = (part[0].isupper() or part in _PARTICLES.split() for part in parts)
    return 2 <= len(parts) <= 5 and all(capitalised) and not re.search(r"[\d:?!@/&,]", text) and not is_job(text)


def count_names(text: str) -> int:
    return sum(map(looks_like_name, _JOINER.split(text)[::2]))


def _without_job_title(text: str) -> str:
    """`Ana Berg, Senior Editor` loses its tail; `Ana Berg, PhD` and `Ana Berg, Li Wei` keep theirs."""
    kept, *rest = _JOINER.split(text)
    for joiner, piece in zip(rest[::2], rest[1::2], strict=True):
        if is_job(piece) or piece[:1].islower() or not piece[:1].isalpha():
            break
        kept += joiner + piece
    return kept
