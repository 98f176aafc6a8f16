"""What the values of some concepts look like, whatever the page calls them."""

import re
from functools import cache, lru_cache

_PATTERNS = {
    "author": r"^(?:(?-i:[A-ZÀ-Þ])[\w'’.-]{0,20} ){1,3}(?-i:[A-ZÀ-Þ])[\w'’.-]{1,20}(?:$|,| and | & )",
    "parties": r" vs?\.? |^(?:in re|in the (?:matter|interest)|matter of|estate of|ex parte|succession of)\b",
    "docket": r"^(?:nos?\.? ?)?(?=\D{0,8}\d)(?:[\d,]{2,7}|(?-i:[A-Z\d]){1,12}(?:[-:/,. ]{1,2}[\w]{1,8}){0,6})$",
    "sku": r"^(?=\D*\d)(?-i:[A-Z\d][A-Z\d._/-]{2,24})$",
    "source": r"^(?:[\w-]+\.)+[a-z]{2,10}(?:/\S{0,30})?$",
    "color": r"\b(?:black|white|red|blue|green|gr[ae]y|navy|brown|pink|purple|yellow|orange|beige|silver|gold|cream"
    r"|olive|tan|ivory|noir|blanc|rouge|bleu|vert|gris|schwarz|wei(?:ß|ss)|rot|blau|grün|grau|negro|blanco|rojo|azul)\b",
    "material": r"\b(?:cotton|wool|leather|silk|linen|steel|silver|gold|aluminum|aluminium|titanium|carbon|wood|oak"
    r"|glass|ceramic|plastic|polyester|brass|matte|coton|laine|cuir|bois|acier|baumwolle|leder|holz|stahl|algodón)\b",
    "duration": r"^\D{0,12}(?:\d[\d.,-]{0,5} ?(?:h|hrs?|hours?|m|mins?|minutes?|s|sec|days?|weeks?|months?|std|heures?"
    r"|horas?|semaines?|wochen?)\b\.? ?){1,3}$|^\d{1,2}:\d\d(?::\d\d)?$",
    "time": r"\b\d{1,2}(?::\d\d ?(?:[ap]\.?m|uhr)?| ?[ap]\.?m\b|h\d\d| uhr)",
    "weight": r"\d ?(?:kg|g|lbs?|oz|pounds?)\b",
    "size": r"\d ?(?:\"|”|in\b|inch|cm\b|mm\b|ml\b|x ?\d|sq|m²|k?g\b|l\b|oz\b)|^(?:x{0,3}[sml]|small|medium|large)$",
    "employment": r"\b(?:(?:full|part)[- ]?time|contract|freelance|intern(?:ship)?|temporary|permanent|cd[di]|stage"
    r"|vollzeit|teilzeit|praktikum|temps (?:plein|partiel)|(?:jornada|tiempo) complet[ao])\b",
    "role": r"\b(?:member|moderator|admin(?:istrator)?|guest|newbie|contributor|senior|junior|mid-level|entry|staff"
    r"|veteran|registered|membre|mitglied|miembro)\b",
    "level": r"\b(?:beginner|intermediate|advanced|introductory|all levels|easy|medium|hard|expert|senior|junior"
    r"|mid-level|entry|(?:under|post)graduate|débutant|facile|anfänger|einfach|principiante)\b",
    "gender": r"^(?:(?:wo)?m[ae]n(?:'?s)?|(?:fe)?male|unisex|kids|boys?|girls?|herren|damen|homme|femme|hombre|mujer)$",
    "postcode": r"^(?:\d{4,5}(?:-\d{4}| ?[A-Z]{2})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d)$",
    "fuel": r"^(?:petrol|gas(?:oline)?|diesel|electric|hybrid|benzin|elektro|essence|électrique|gasolina|eléctrico)\b",
    "transmission": r"^(?:manual|automatic|auto|cvt|schaltgetriebe|automatik|manuelle|automatique|automático)$",
    "version": r"^v?\d{1,4}\.\d{1,4}(?:\.\d{1,4})?[\w.+-]{0,12}$",
    "license": r"^(?:mit|apache|bsd|[al]?gpl|mpl|isc|cc[ -]?(?:by|0)|odbl|ogl)\b",
    "condition": r"^(?:brand new|new|used|pre-owned|refurbished|like new|open box"
    r"|neu|gebraucht|gebruikt|nieuw|usado|neuf|occasion)\b",
    "shipping": r"\b(?:shipping|delivery|ships|livraison|versand|lieferung|envío)\b",
    "badge": r"^(?:new|sale|best ?sellers?|top rated|limited|exclusive|featured|popular|nouveau|neu|nuevo)\b.{0,16}$",
    "location": r"^[^\d,]{2,30}, ?(?-i:[A-Z]{2})\b|^(?-i:[A-Z])[^\d,]{2,24}, (?-i:[A-Z])[^\d,]{2,24}$|\b(?:remote"
    r"|\d{1,5} [\w .'-]{2,30} (?:st|street|ave|avenue|rd|road|dr|drive|blvd|lane|ln|way|ct)"
    r"|hybrid|usa|united (?:states|kingdom)|canada|australia|germany|deutschland|france|spain|españa|india|london|paris"
    r"|berlin|madrid|new york|los angeles|san francisco|chicago|toronto|sydney|tokyo|amsterdam|california|texas)\b",
    "availability": r"\b(?:(?:in|out of|low|en|de) stock|sold out|(?:un)?available|back-?order|pre-?order|épuisé"
    r"|disponible|rupture|lieferbar|verfügbar|ausverkauft|auf lager|agotado|coming soon|special order)",
    "language": r"^(?:python|java(?:script)?|typescript|go|rust|c(?:\+\+|#)?|ruby|php|swift|kotlin|html|shell|english"
    r"|french|german|spanish|français|deutsch|español)$",
    "phone": r"^\+?\(?\d[\d ().-]{7,18}$",
    "email": r"^[\w.+-]+@[\w-]+\.[\w.]+$",
    "currency": r"[$€£¥₹]|\b(?-i:USD|EUR|GBP|CHF|CAD|AUD|JPY|SEK|NOK|DKK|PLN)\b|\d ?(?:kr|zł)",
    "salary": r"[$€£] ?\d{2,3}(?:k|[,.]\d{3})|\d{2,3}(?:k|[,. ]\d{3}) ?[€£]|per (?:year|annum|hour)",
    # These two are no field's concept: they mark texts that are seldom a value at all.
    "action": r"^(?:add to|find (?:all|more)|buy|shop"
    r"|read|learn|view|see|show|quick ?(?:view|shop|add)|compare|select|choose|reply|quote"
    r"|share|report|save|download|apply|listen|watch|register|more|details|continue|ajouter|voir|lire|en savoir|mehr"
    r"|weiterlesen|in den|añadir|ver|leer)\b.{0,28}$",
    "moment": r"\b(?:ago|yesterday|today)\b|\d[./-]\d\d?[./-]\d\d|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"[a-z]{0,6}\.?,? \d|\d (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)",
}
_LONGEST_TEXT = 120


def has_shape(concept: str) -> bool:
    return concept in _PATTERNS


def share_shaped(concept: str, texts: list[str]) -> float:
    return sum([_is_shaped(concept, text[:_LONGEST_TEXT]) for text in texts]) / len(texts) if texts else 0.0


@lru_cache(maxsize=8192)
def _is_shaped(concept: str, text: str) -> bool:
    return _pattern(concept).search(text) is not None


@cache
def _pattern(concept: str) -> re.Pattern[str]:
    return re.compile(_PATTERNS[concept], re.IGNORECASE)
