"""ISO 4217 codes, and the signs and words that pages print for them."""

CODES = frozenset(
    """AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF
    CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK HTG
    HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD
    MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF
    SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS
    VED VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG""".split()
)
# `TOP 10` and `AMD 5600` are not prices.
_ALSO_WORDS = frozenset({"ALL", "AMD", "BOB", "CUP", "MOP", "SOS", "TOP"})

_DOLLARS = "USD CAD AUD NZD MXN SGD HKD TWD ARS CLP COP UYU DOP JMD TTD BBD BSD BZD FJD NAD XCD"
_SIGNS_BY_CODES = {
    _DOLLARS: "$ ＄ dollar dollars Dollar Dollars",
    "MXN ARS CLP COP UYU DOP PHP": "pesos",
    "SEK NOK DKK ISK": "kr kr. Kr Kr. KR kroner kronor",
    "JPY CNY": "¥ ￥",
    "CNY TWD": "元",
    "INR PKR LKR NPR MUR": "Rs Rs. RS ₨ rupees",
    "IRR SAR QAR OMR YER": "﷼ ریال ريال",
    "AED MAD": "درهم Dhs DH",
    "RON MDL": "lei Lei LEI",
    "RUB BYN": "руб руб. Руб Руб. р. р Р Р. рублей рубля рубль",
    "EUR": "€ eur Eur euro euros Euro Euros EURO",
    "GBP": "£ ￡ gbp",
    "USD": "US$ U$S U$ $US usd",
    "CAD": "C$ CA$ CAD$ CDN$ Can$ $CA",
    "AUD": "A$ AU$ AUD$ $AU",
    "NZD": "NZ$",
    "MXN": "MX$ Mex$",
    "SGD": "S$ SG$",
    "HKD": "HK$",
    "TWD": "NT$",
    "BRL": "R$",
    "DOP": "RD$",
    "CHF": "Fr. SFr. chf",
    "JPY": "円 JP¥ yen",
    "CNY": "RMB CN¥ yuan",
    "KRW": "₩ ￦ 원",
    "INR": "₹ र",
    "RUB": "₽",
    "UAH": "₴ грн грн.",
    "PLN": "zł zł. ZŁ zl",
    "CZK": "Kč kč Kc",
    "HUF": "Ft",
    "HRK": "kn Kn",
    "BGN": "лв лв.",
    "TRY": "₺ TL",
    "ILS": "₪",
    "VND": "₫ đ VNĐ vnđ",
    "THB": "฿ บาท",
    "PHP": "₱",
    "IDR": "Rp Rp.",
    "MYR": "RM",
    "ZAR": "R",
    "NGN": "₦",
    "KES": "KSh Ksh",
    "GHS": "₵ GH₵",
    "KZT": "₸ тг",
    "GEL": "₾",
    "AZN": "₼",
    "BDT": "৳",
    "CRC": "₡",
    "PYG": "₲",
    "PEN": "S/ S/.",
    "AED": "د.إ",
    "SAR": "ر.س",
    "EGP": "ج.م E£",
    "QAR": "ر.ق",
    "KWD": "KD K.D. د.ك",
    "BHD": "BD د.ب",
    "OMR": "RO R.O. ر.ع",
    "JOD": "JD د.أ د.ا",
    "TND": "DT د.ت",
    "LYD": "د.ل",
    "IQD": "د.ع",
    "MAD": "د.م",
    "DZD": "د.ج دج",
    "RSD": "din din. дин",
    # Money, but with no code of its own.
    "": "تومان ₿",
}
SIGNS: dict[str, tuple[str, ...]] = {code: (code,) for code in sorted(CODES - _ALSO_WORDS)} | {
    sign: tuple(codes.split()) for codes, signs in _SIGNS_BY_CODES.items() for sign in signs.split()
}
"""Each sign, with the codes that share it."""
WEAK_SIGNS = frozenset({"BD", "RO", "JD", "DT"})
"""Money only beside a number with three decimals; `DT 770` is a model."""
THREE_DECIMALS = {
    sign: ".," if codes == ("TND",) else "."
    for sign, codes in SIGNS.items()
    if codes in (("KWD",), ("BHD",), ("OMR",), ("JOD",), ("LYD",), ("TND",))
}
"""The signs of currencies with a thousand subunits, and the marks that are decimal before three digits."""

_LONGEST_STARTING_WITH = {sign[0]: len(sign) for sign in sorted(SIGNS, key=len)}
_LONGEST_ENDING_IN = {sign[-1]: len(sign) for sign in sorted(SIGNS, key=len)}


def sign_ending(text: str, end: int, floor: int = 0) -> str:
    """The longest sign that stops at `end` and starts no earlier than `floor`."""
    if end > floor and text[end - 1] in _LONGEST_ENDING_IN:
        for start in range(max(floor, end - _LONGEST_ENDING_IN[text[end - 1]]), end):
            if text[start:end] in SIGNS and not (start and _joined(text[start - 1], text[start])):
                return text[start:end]
    return ""


def sign_starting(text: str, start: int) -> str:
    """The longest sign that begins at `start`."""
    if text[start : start + 1] in _LONGEST_STARTING_WITH:
        for end in range(min(len(text), start + _LONGEST_STARTING_WITH[text[start]]), start, -1):
            if text[start:end] in SIGNS and not _joined(text[end - 1], text[end : end + 1]):
                return text[start:end]
    return ""


def _joined(left: str, right: str) -> bool:
    """Whether two characters are of one word. Scripts from Thai onwards leave no space between words."""
    return left.isalpha() and right.isalpha() and max(left, right) < "\u0e00"
