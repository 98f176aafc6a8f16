"""Whether a text says that a thing is on hand, in the languages of most shops."""

from functools import cache

from pagefacts.values.patterns import lazy
from pagefacts.values.phrases import Phrases

_GONE = """sold out|soldout|out of stock|outofstock|oos|unavailable|discontinued|no stock|nostock|fully booked
    |épuisé|épuisée|épuisés|rupture|indisponible|hors stock|ausverkauft|vergriffen|ausgebucht|agotado|agotada
    |agotados|sin stock|sin existencias|fuera de stock|esgotado|esgotada|indisponível|sem estoque|sem stock
    |fora de estoque|esaurito|esaurita|uitverkocht|exhaurit|niedostępny|niedostępna|niedostępne|brak towaru
    |brak w magazynie|brak na stanie|wyprzedany|wyprzedane|vyprodáno|nedostupné|vypredané|elfogyott|slut i lager
    |slutsåld|tillfälligt slut|udsolgt|utsolgt|loppuunmyyty|tilapäisesti loppu|stoc epuizat|indisponibil|tükendi
    |stokta yok|rasprodano|nedostupno|razprodano|išparduota|izpārdots|läbi müüdud|otsas|εξαντλήθηκε|εξαντλημένο
    |распродано|распродан|закончился|отсутствует|недоступен|недоступно|закінчився|розпродано|изчерпан|изчерпано
    |habis|stok kosong|hết hàng|ناموجود|نفد|نفذ|نفدت الكمية|نفذت الكمية|אזל|חסר במלאי|สินค้าหมด|หมดสต็อก|ไม่มีสินค้า
    |स्टॉक में नहीं|अनुपलब्ध|उपलब्ध नहीं|在庫切れ|在庫なし|在庫無し|在庫がありません|売り切れ|売切れ|品切れ|完売
    |入荷待ち|販売終了|缺货|缺貨|售罄|售完|无货|無貨|没有库存|품절|매진|재고 없음|재고없음|mevcut değil"""
_ON_HAND = """in stock|instock|available|low stock|limited stock|limitedavailability|limited availability|few left
    |ready to ship|en stock|disponible|disponibles|auf lager|verfügbar|lieferbar|vorrätig|erhältlich|lagernd
    |en existencias|hay existencias|disponível|em estoque|em stock|disponibile|in magazzino|op voorraad|beschikbaar
    |leverbaar|dostępny|dostępna|dostępne|w magazynie|na stanie|skladem|skladom|na sklade|raktáron|készleten|i lager
    |på lager|varastossa|saatavilla|în stoc|disponibil|stokta|stoklarda|na zalihi|na stanju|na zalogi|dostupno
    |sandėlyje|noliktavā|laos olemas|διαθέσιμο|σε απόθεμα|в наличии|на складе|в наявності|в наличност|наличен
    |tersedia|ready stock|còn hàng|متوفر|متاح|موجود|במלאי|זמין|มีสินค้า|พร้อมส่ง|स्टॉक में|उपलब्ध|在庫あり|在庫有り
    |残りわずか|有货|有貨|现货|現貨|有库存|有庫存|재고 있음|재고있음"""
_CAN_BUY = """add to cart|add to bag|add to basket|add to trolley|buy now|ajouter au panier|in den warenkorb
    |añadir al carrito|agregar al carrito|añadir a la cesta|aggiungi al carrello|adicionar ao carrinho
    |in winkelwagen|do koszyka|do košíku|kosárba|lägg i varukorg|læg i kurv|legg i handlekurv|lisää ostoskoriin
    |adaugă în coș|sepete ekle|προσθήκη στο καλάθι|в корзину|до кошика|tambah ke keranjang|thêm vào giỏ
    |أضف إلى السلة|הוסף לסל|カートに入れる|加入购物车|加入購物車|장바구니 담기"""
_SCHEMA_ORG = {
    **dict.fromkeys(("onlineonly", "instoreonly", "madetoorder"), True),
    **dict.fromkeys(("reserved", "sold"), False),
}
NEGATION = (
    r"(?:not|no|non|never|without|isn't|nicht|kein|keine|ohne|pas|sans|sin|nao|sem|senza|niet|geen|nie|neni|nincs|nem"
    r"|ikke|inte|ej|ei|nu (?:mai )?e(?:ste)?|nije|ni|tidak|khong|не|нет|немає|няма|μη|δεν|غير|ليس|לא|אין)"
)
_DENIED = lazy(
    rf"(?:\b{NEGATION}(?: [^\W\d]+){{0,2}}"
    r"|\b(?:plus|when|once|if|bientot|bald|demnachst)(?: back| wieder)?|(?<![\d.,])0) $"
)
_NOT_YET = lazy(r"(?: again)? (?:soon|false|нет)\b")
_SOME_LEFT = lazy(r"(?<![\d.,])(\d{1,4}) (?:items? )?left\b|残り ?(\d{1,4})")


def on_hand(folded: str, *, by_button: bool) -> bool | None:
    """`by_button` counts `Add to cart` as a yes."""
    text = folded.replace("_", " ").replace("-", " ")
    if (term := text.rpartition("/")[2].replace(" ", "")) in _SCHEMA_ORG:
        return _SCHEMA_ORG[term]
    verdicts = set()
    for kind, start, end in _phrases().within(text):
        denied = bool(_DENIED.search(text, max(0, start - 32), start) or _NOT_YET.match(text, end))
        if kind == "gone":
            verdicts.add(text[:start].endswith("not "))
        elif kind == "on hand" or by_button:
            verdicts.add(not denied)
    if not verdicts and (left := _SOME_LEFT.search(text)):
        return int(left[1] or left[2]) > 0
    return all(verdicts) if verdicts else None


@cache
def _phrases() -> Phrases[str]:
    return Phrases.of({"gone": _GONE, "on hand": _ON_HAND, "can buy": _CAN_BUY})
