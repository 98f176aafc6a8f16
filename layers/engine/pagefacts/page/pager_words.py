"""What pagers say, and how URLs number their pages."""

import re

from pagefacts.values.patterns import lazy


def _labels(text: str) -> frozenset[str]:
    return frozenset(" ".join(label.split()) for label in text.split(","))


NEXT = _labels(
    """next, next page, go to next page, older, older posts, older entries, suivant, suivante, suivants, suiv,
    page suivante, weiter, vor, vorwärts, nächste, nächste seite, ältere beiträge, siguiente, siguientes, sig,
    página siguiente, entradas antiguas, próxima, próximo, próxima página, seguinte, següent, successiva, successivo,
    succ, avanti, prossima, pagina successiva, volgende, volgende pagina, nästa, nästa sida, næste, næste side, neste,
    neste side, seuraava, seuraava sivu, następna, następny, następne, następna strona, dalej, další, další strana,
    následující, ďalšia, ďalej, következő, următoarea, următorul, pagina următoare, înainte, sljedeća, sledeća,
    naslednja, sonraki, sonraki sayfa, ileri, berikutnya, selanjutnya, tiếp, tiếp theo, trang sau, далее, дальше,
    вперед, вперёд, след, следующая, следующая страница, далі, наступна, следваща, напред, επόμενη, επόμενο, הבא,
    לעמוד הבא, التالي, التالية, الصفحة التالية, بعدی, بعد, अगला, ถัดไป, หน้าถัดไป, 次, 次へ, 次のページ, 次のページへ,
    下一页, 下页, 后页, 下一頁, 下頁, 다음, 다음 페이지, 다음페이지"""
)
_MORE = (
    r"(?:(?:load|show|view|see|display|get) (?:\d+ )?(?:more|next)|more)(?: \S+){0,3}"
    r"|(?:voir|afficher|charger|en voir) plus(?: \S+){0,3}|plus de \S+"
    r"|(?:mehr|weitere)(?: \S+){0,2}|(?:ver|cargar|mostrar|carregar) (?:más|mais)(?: \S+){0,2}"
    r"|(?:carica|mostra|vedi) (?:altr[oie]|di più)(?: \S+)?|(?:laad|toon) meer(?: \S+)?|meer (?:laden|tonen)"
    r"|(?:visa|vis|ladda) (?:fler|flere|mer|mere)|näytä lisää|(?:pokaż|załaduj|zobacz) więcej"
    r"|(?:načíst|zobrazit) (?:další|více)(?: \S+)?|daha fazla(?: \S+){0,2}|(?:показать|загрузить) (?:ещ[её]|больше).*"
    r"|xem thêm|(?:عرض|تحميل) المزيد|(?:もっと|さらに)(?:見る|表示|読み込む)|(?:加载|查看|显示|載入|顯示)更多|더 ?보기"
)
"""These also sit on teasers and filters."""
JUST_MORE = _labels("more, load more, show more, view more, see more, more results, voir plus")
MORE_STARTS = frozenset({"loa", "sho", "vie", "see", "mor", "voi"})
ARROWS = ("›", ">", "→", "❯", "▶", "►", "▸", "⟩", "〉", "＞", "»", ">>", "≫", "->")
"""Single ones first, since a double arrow often leads to the last page."""
_DECORATION = "".join(ARROWS) + ".…[]()|+ \t\r\n\xa0\u3000"

NOT_NEXT = lazy(
    r"(?<![a-z])(?:carousel|slider?|swiper|slick|owl|month|week|year|day|calendar|breadcrumbs?|disabled|newer)(?![a-z])"
    r"|next[ _-]?(?:article|story|post|thread|topic|product)(?!s)"
)
BACKWARD = lazy(r"(?<![a-z])(?:prev|previous|first|last)(?![a-z])")
ONWARD_ICON = lazy(r"(?:chevron|angle|arrow|caret)[_-](?:right|forward)")
PAGER_NAME = lazy(r"pagina|pager|paging|page[_-]?(?:nav|num|link|list|bar)|nav[_-]?pages?|\bpages\b")
CURRENT = lazy(r"(?<!in)(?<!non)(?<!no)(?<!un)(?<!no-)(?<!non-)(?<!not-)(?:current|active|selected)")
PAGE_NUMBER = lazy(
    r"[?&/_-](?:paged?|pg|p|seite|pagina|strona|sayfa|pagen_\d+|(?:cur(?:rent)?_?)page|page_?(?:no|num|number|index))"
    r"[=/_-]?(\d{1,6})(?!\w)",
    re.IGNORECASE,
)
OFFSET = lazy(r"[?&](?:(?:limit)?start|begin|offset|from|skip|after|cursor)(?:_?(?:row|index))?=(\d*)", re.I)


def asks_for_more(label: str) -> bool:
    """Compiled on first use, which most pages never come to."""
    return bool(re.fullmatch(_MORE, label))


def label_of(text: str) -> str:
    return " ".join(text.strip(_DECORATION).lower().split())
