"""What pages print and CLDR does not list: the wordings of common date libraries, and everyday abbreviations.

Phrases are parted by `|`.
"""

MONTHS = {
    "en": {2: "febr", 9: "sept"},
    "de": {3: "maerz|mrz|mär", 2: "febr", 9: "sep"},
    "fr": {2: "fév", 7: "juill|jul", 8: "aoû"},
    "es": {9: "set"},
    "it": {9: "sett"},
    "ru": {2: "фев", 9: "сен", 11: "ноя"},
    "uk": {1: "січ", 4: "кві", 5: "тра", 6: "чер", 8: "сер", 10: "жов", 11: "лис", 12: "гру"},
    "el": {5: "μαΐου|μάη"},
    "id": {8: "agt|ags|agust", 11: "nopember"},
    "vi": {month: f"tháng {month:02}|th{month}|th{month:02}|thg {month:02}" for month in range(1, 13)}
    | {4: "tháng 04|th4|th04|thg 04|tháng tư"},
    "hi": {2: "फरवरी", 9: "सितम्बर", 10: "अक्टूबर|अक्तूबर", 11: "नवम्बर", 12: "दिसम्बर"},
}
SOLAR_HIJRI_MONTHS = "فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند".split()

# Words between a date's parts, or between it and its time.
FILLERS = {
    "ru": "года|год|в",
    "uk": "року|о|об",
    "pl": "r|roku|o|godz|o godz|o godzinie",
    "cs": "v|ve",
    "sk": "o",
    "bg": "година|в",
    "es": "del|a las|a la",
    "ca": "de",
    "it": "ore|alle|alle ore|del",
    "ro": "ora|la",
    "tr": "saat",
    "id": "pukul|jam|pkl",
    "vi": "năm|lúc|vào lúc",
    "th": "พ.ศ|ค.ศ|เวลา",
    "lo": "ພ.ສ|ຄ.ສ",
    "hi": "को",
    "ar": "الساعة|في|من|سنة|عام",
    "fa": "ساعت|ماه",
    "sv": "kl|klockan",
    "no": "kl",
    "da": "kl",
    "fi": "klo",
    "hr": "u|godine",
    "sr": "u|у|godine|године",
    "eu": "ko|eko|a",
    "kk": "жылғы|жыл",
}

SPANS = {
    "en": {
        "second": "s|secs",
        "minute": "m|mn|mins",
        "hour": "hrs",
        "week": "wks",
        "month": "mos|mth|mths",
        "year": "yrs",
    },
    "fr": {"minute": "mn", "year": "année|années"},
    "de": {"day": "tage", "month": "monate", "year": "jahre"},
    "nl": {"hour": "uren", "year": "jaren"},
    "ja": {"month": "ヶ月|ヵ月|カ月|ケ月"},
    "zh": {"day": "日", "week": "星期|个星期", "hour": "个小时"},
    "ko": {"month": "달"},
    "ar": {"day": "يوما", "year": "عام|أعوام|عاما", "month": "شهور|شهرا"},
    "vi": {"hour": "tiếng"},
    "el": {"day": "μέρα|μέρες", "year": "χρόνο|χρόνια"},
}
PAST_LEADS = {"ar": "منذ", "el": "πριν", "pt": "faz", "fr": "voilà"}
PAST_TRAILS = {
    "pt": "atrás",
    "es": "atrás",
    "ro": "în urmă",
    "id": "lalu|yang lalu",
    "ms": "yang lalu",
    "th": "ที่แล้ว|ที่ผ่านมา|ก่อน",
    "fa": "قبل",
    "uk": "назад",
    "et": "tagasi",
    "cs": "zpět",
}
HEDGES = {
    "fr": "environ|plus de",
    "de": "etwa|ca.|über|ungefähr",
    "es": "más de|unos|cerca de|alrededor de",
    "pt": "mais de|cerca de|aproximadamente",
}
COUNTS = {
    "en": ["a|an|one", "two", "three", "four", "five", "six"],
    "fr": ["un|une", "deux", "trois", "quatre", "cinq", "six"],
    "de": ["ein|eine|einem|einer", "zwei", "drei", "vier", "fünf", "sechs"],
    "es": ["un|una", "dos", "tres", "cuatro", "cinco", "seis"],
    "pt": ["um|uma", "dois|duas", "três", "quatro", "cinco", "seis"],
    "it": ["un|una|uno", "due", "tre", "quattro", "cinque", "sei"],
    "nl": ["een", "twee", "drie", "vier", "vijf", "zes"],
    "sv": ["en|ett"],
    "da": ["en|et"],
    "no": ["en|ett"],
    "tr": ["bir", "iki", "üç", "dört", "beş", "altı"],
    "ro": ["o|un"],
    "hu": ["egy"],
    "vi": ["một"],
    "hi": ["एक"],
    "ru": ["один|одну", "два|две", "три"],
    "pl": ["jeden|jedną", "dwa|dwie", "trzy"],
}
JUST_NOW = {
    "en": "just now|moments ago|a moment ago|a few seconds ago|seconds ago",
    "fr": "à l'instant",
    "de": "gerade eben|soeben",
    "es": "ahora mismo|hace un momento",
    "pt": "agora mesmo",
    "it": "proprio ora",
    "nl": "zojuist",
    "pl": "przed chwilą",
    "ru": "только что",
    "uk": "щойно",
    "tr": "az önce",
    "id": "baru saja",
    "vi": "vừa xong",
    "ja": "たった今",
    "zh": "刚刚|剛剛",
    "ko": "방금 전",
}
_ARABIC_SPANS = {
    "minute": "دقيقة دقيقتين",
    "hour": "ساعة ساعتين",
    "day": "يوم يومين",
    "week": "أسبوع أسبوعين",
    "month": "شهر شهرين",
    "year": "سنة سنتين",
}
NAMED = {
    "en": {"tonight": ("day", 0)},
    "ja": {"本日": ("day", 0)},
    "ru": {"полчаса назад": ("minute", -30), "полгода назад": ("month", -6)},
    "zh": {"两天前": ("day", -2), "半小时前": ("minute", -30), "半年前": ("month", -6)},
    "he": {
        f"לפני {word}": (span, -2)
        for span, word in {"hour": "שעתיים", "day": "יומיים", "week": "שבועיים", "month": "חודשיים"}.items()
    },
    "ar": {
        f"{lead} {word}": (span, -count)
        for lead in ("قبل", "منذ")
        for span, words in _ARABIC_SPANS.items()
        for count, word in enumerate(words.split(), 1)
    },
}

UNIT_NAMES = {
    "gram": "гр",
    "kilogram": "公斤|キロ",
    "square-meter": "кв. м|кв.м|кв м|м2|平米|平方米|平方公尺|metros cuadrados|metri quadri",
    "square-kilometer": "кв. км",
    "minute": "minuti|мин|минут|minutes|分間",
    "hour": "saat|std|stdn|uren|godz|часов",
    "day": "tagen|tägig|tägige|werktage|werktagen|日間|суток",
    "month": "monaten|ヶ月|ヵ月|カ月",
    "year": "jahren|jaren|année|années|лет|年間",
    "milliampere-hour": "мач|ма·ч|ма*ч|ма ч|ма/ч|毫安时",
    "ampere-hour": "ач|а·ч|а*ч",
    "watt-hour": "вт·ч|вт*ч|втч",
    "decibel": "дб|分贝|分貝|デシベル|dezibel",
    "metric-horsepower": "л.с|л. с",
    "revolution-per-minute": "об/мин|obr/min|giri/min",
    "newton-meter": "нм",
    "megabit-per-second": "мбит/с",
    "gigabit-per-second": "гбит/с",
}
SCALES = {
    "ja": {"千": 3, "百万": 6, "千万": 7, "万": 4},
    "zh": {"千": 3, "百万": 6, "百萬": 6, "千万": 7, "千萬": 7},
    "ko": {"백만": 6, "천만": 7},
    "ru": {"к": 3},
    "vi": {"ngàn": 3, "tỉ": 9},
    "sv": {"tkr": 3, "mkr": 6},
}
