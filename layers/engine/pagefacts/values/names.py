"""People's names in a byline: the words that credit them, and where one ends and the next begins."""

import re

from pagefacts.values.locales import language_of
from pagefacts.values.patterns import lazy

CREDITED_AS = (
    r"authors?|auteure?s?|autor(?:in|innen|en|a|e|es|as|i|ka|zy|ice)?|autrice|writers?|contributors?|forfatter"
    r"|författare|kirjoittaja|teksti|tekst|szerző|írta|yazar|penulis|tác giả|автор(?:ы|и|ка)?|аутор|текст|συντάκτης"
    r"|الكاتب|نویسنده|लेखक|ผู้เขียน|作者|著者|筆者|記者|记者|撰文|글|작성자"
)
"""Nouns that label an author, before a colon."""
CREDITS = r"napsala?|(?-i:oleh)|oleh(?= ?:)|bởi|بقلم|كتبه?|מאת|โดย|του|της"
"""Words that credit one with no colon, and are no one's name."""

_LEAD = lazy(
    r"(?:[-–—|•·/] ?)?"
    r"(?:(?:(?:written|posted|published|submitted|started|created|reviewed|reported|story|words|text|recipe|article"
    r"|post|last post|edited|updated|écrit|publié|posté|rédigé|geschrieben|verfasst|erstellt|escrito|publicado|scritto"
    r"|pubblicato|geschreven|geplaatst|skrevet|skriven|skrivet|scris|ditulis|napisane|dodane)"
    rf" (?:by|par|von|por|da|di|de|door|av|af|oleh|przez)|by|par|por|door|{CREDITS})(?: ?: ?| )"
    rf"|(?:{CREDITED_AS}) ?[:：/／] ?|文 ?[:：/／|｜] ?|(?P<particle>von|di|de|da|av|af|per|od|от|oleh):? )",
    re.IGNORECASE,
)
_PARTICLE_LANGUAGES = {
    "von": "de",
    "di": "it",
    "da": "it",
    "de": "fr es pt ro",
    "av": "sv no nn",
    "af": "da",
    "per": "ca",
    "oleh": "id ms",
    "od": "cs sk",
    "от": "bg ru",
}
_TRADE = lazy(r" ?(?:선임기자|기자|특파원|記者|记者|撰文|[/／]文)$|(?<=\S) et al\.?$| u\. ?a\.$| и др\.$")
# These join names in one language and are part of a name in another: `Ortega y Gasset`, `Puig i Cadafalch`.
_WEAK_JOINERS = "y|e|i|a|en|et|ja|ve|va|và|in|un|ir|és|și|şi|dan|with|mit|avec|con"
_JOINER = lazy(
    rf"(,? (?:and|AND|&|\+|/|und|og|och|oraz|и|і|та|και|और|และ|및) | ?[;；、，／|] ?|,? (?:{_WEAK_JOINERS}) |, ?"
    r"| [وו] ?(?=\w{2})|، ?|(?<=[\u4e00-\u9fff가-힣])[・·/](?=[\u4e00-\u9fff가-힣]))"
)
_IS_WEAK = lazy(rf",? (?:{_WEAK_JOINERS}) | [وו] ?")
_BELONGS_TO_LAST = lazy(
    r"(?:(?:[A-ZÀ-Þ]\.[ -]?){1,4}|[A-Z]{1,5}|[JS]r\.?|Ph\.? ?D\.?|[MB]\.?Sc\.?|Esq\.?|Inc\.?|Ltd\.?)"
)
_ORGANISATION = lazy(
    r"\b(?:Administration|Agency|Association|Bureau|Cent(?:er|re)s?|College|Co|Commission|Committee|Company|Council"
    r"|Department|Foundation|Institute|Ministry|Office|School|Service|Society|Sons|Team|University)\b"
)
_SHORT_NAMES = lazy(r"[\u4e00-\u9fff]{2,3}(?: [\u4e00-\u9fff]{2,3})+|[가-힣]{3}(?: [가-힣]{3})+")
_JOB_WORDS = frozenset(
    """editor editors writer writers reporter reporters correspondent correspondents journalist journalists expert
    specialist manager director founder co-founder ceo cto cmo coo president vp head lead analyst consultant engineer
    contributor contributors author columnist officer strategist senior chief coach advisor marketer marketing content
    rédacteur rédactrice journaliste redakteur redakteurin periodista coordinator""".split()
)
_ROLE_OR_PLACE = lazy(rf"(?<=\S) \((?i:{CREDITED_AS})\)|(?<=\w\w) in [A-Z]\w+(?: [A-Z]\w+)?(?=,| and |$)")
_DATED = lazy(r"(?:,| [|•·–—-]| on) (?:[^\W\d]{2,10}\.?:? ){0,2}\d\d?(?:\w\w)?[ ,./-].{0,24}\d{4}.{0,24}$")
_LONGEST_BYLINE = 2000
_MOST_WORDS = 6


def without_credit(text: str, language: str) -> str:
    """`By Ana` and `Автор: Ана` without their first word."""
    found = _LEAD.match(text)
    if not text.isascii():
        text = _TRADE.sub("", text)
    if found is None:
        return "" if text.lower() in ("by", "by:", "posted by", "written by") else text
    rest, particle = text[found.end() :], found["particle"]
    # `Von Miller` and `Di Maria` are names; `Von Ana Berg`, and `Von Ana` on a German page, are bylines.
    if particle and language_of(language) not in _PARTICLE_LANGUAGES[particle.lower()].split():
        return rest if particle == "von" or (particle in ("Von", "Av", "Af") and " " in rest) else text
    return text if particle in ("De", "Da") else rest


def split_names(text: str, language: str = "") -> list[str]:
    """`Ana Berg, Li Wei and Bo Ek` is three. `Berg, Ana` and `Food and Drug Administration` are one each."""
    if len(text) > _LONGEST_BYLINE or "://" in text:
        return [text]
    whole = _TRADE.sub("", _DATED.sub("", without_credit(text, language)))
    if len(bare := _ROLE_OR_PLACE.sub("", whole)) < len(whole) and not _ORGANISATION.search(whole):
        whole = bare
    if _SHORT_NAMES.fullmatch(whole) and (whole[0] >= "가" or language_of(language) == "zh"):
        return whole.split()
    if ";" in whole:
        return [re.sub(r"^(?:and|&) ", "", name) for piece in whole.split(";") if (name := piece.strip())]
    first, *rest = _JOINER.split(whole)
    names = [first]
    for joiner, piece in zip(rest[::2], rest[1::2], strict=True):
        if piece and _starts_a_name(names[-1], joiner, piece, len(rest) // 2):
            names.append(piece)
        elif piece:
            names[-1] += joiner + piece
    is_prose = any(len(name.split()) > _MOST_WORDS for name in names)
    if is_prose or len(names) == 1:
        return [text]
    # `Head` and `Coach` are surnames too, so a job is told by its place after a comma.
    return [_TRADE.sub("", name) for name in names if not (is_job(name) and whole.endswith(f", {name}"))]


def is_job(text: str) -> bool:
    return not _JOB_WORDS.isdisjoint(text.lower().split())


def _starts_a_name(last: str, joiner: str, piece: str, joiners: int) -> bool:
    if not piece[0].isalpha():
        return False
    both_full = _is_full(last) and _is_full(piece)
    if _IS_WEAK.fullmatch(joiner):
        return both_full and not piece[0].islower()
    if joiner.strip() == ",":
        if _BELONGS_TO_LAST.fullmatch(piece):
            return False
        return joiners > 1 or (both_full and not last[:1].islower())
    if _ORGANISATION.search(piece) and not (_is_full(last) and not _ORGANISATION.search(last)):
        return False
    return last != piece and not (_ORGANISATION.search(last) and joiners == 1 and not _is_full(piece))


def _is_full(name: str) -> bool:
    return " " in name or name[:1] > "\u2e80"
