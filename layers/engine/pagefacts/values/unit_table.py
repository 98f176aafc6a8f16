"""The units that pages state. Each row: CLDR's name, the size in the dimension's base unit, and its symbols and
English names, with `_` for a space and capitals only where case matters.
Other languages' names are in `locales/unit-names.json`."""

_INCH, _POUND, _DAY = 0.0254, 0.45359237, 86_400

UNITS: dict[str, list[tuple[str, float, str]]] = {
    "mass": [
        ("microgram", 1e-9, "μg mcg microgram"),
        ("milligram", 1e-6, "mg milligram"),
        ("gram", 1e-3, "g gr grs gm gms gram gramme"),
        ("kilogram", 1, "kg kgs kilo kilogram kilogramme"),
        ("tonne", 1e3, "t tonne metric_ton"),
        ("ounce", _POUND / 16, "oz ounce"),
        ("pound", _POUND, "lb lbs pound"),
        ("stone", _POUND * 14, "st stone"),
        ("carat", 2e-4, "ct carat"),
    ],
    "length": [
        ("nanometer", 1e-9, "nm nanometer nanometre"),
        ("micrometer", 1e-6, "μm micron micrometer micrometre"),
        ("millimeter", 1e-3, "mm millimeter millimetre"),
        ("centimeter", 1e-2, "cm cms centimeter centimetre"),
        ("meter", 1, "m mtr meter metre"),
        ("kilometer", 1e3, "km kms kilometer kilometre"),
        ("inch", _INCH, "in inch inches \" ''"),
        ("foot", _INCH * 12, "ft foot feet '"),
        ("yard", _INCH * 36, "yd yds yard"),
        ("mile", 1609.344, "mi mile"),
        ("nautical-mile", 1852, "nmi nm nautical_mile"),
    ],
    "area": [
        ("square-millimeter", 1e-6, "mm² mm2"),
        ("square-centimeter", 1e-4, "cm² cm2 sq_cm square_centimeter square_centimetre"),
        ("square-meter", 1, "m² m2 ㎡ sqm sq_m sq._m sq.m qm mq kvm square_meter square_metre sq_meter sq_metre"),
        ("hectare", 1e4, "ha hectare"),
        ("square-kilometer", 1e6, "km² km2 sq_km sqkm square_kilometer square_kilometre"),
        ("square-inch", _INCH**2, "in² sq_in sq._in square_inch square_inches"),
        ("square-foot", (_INCH * 12) ** 2, "ft² ft2 sqft sq_ft sq._ft sq.ft sf sq_feet square_foot square_feet"),
        ("square-yard", (_INCH * 36) ** 2, "yd² sq_yd sq._yd sqyd square_yard"),
        ("acre", 4046.8564224, "ac acre"),
        ("square-mile", 1609.344**2, "mi² sq_mi sq._mi square_mile"),
    ],
    "volume": [
        ("milliliter", 1e-3, "ml milliliter millilitre"),
        ("cubic-centimeter", 1e-3, "cm³ cm3 cc ccm cubic_centimeter cubic_centimetre"),
        ("centiliter", 1e-2, "cl centiliter centilitre"),
        ("deciliter", 0.1, "dl deciliter decilitre"),
        ("liter", 1, "l lt ltr liter litre"),
        ("cubic-meter", 1e3, "m³ m3 cbm cubic_meter cubic_metre"),
        ("fluid-ounce", 0.0295735295625, "fl_oz fl._oz fl.oz floz oz ounce fluid_ounce"),
        ("pint", 0.473176473, "pt pint"),
        ("quart", 0.946352946, "qt quart"),
        ("gallon", 3.785411784, "gal gallon"),
        ("cubic-inch", 0.016387064, "in³ cu_in cu._in cubic_inch cubic_inches"),
        ("cubic-foot", 28.316846592, "ft³ cu_ft cu._ft cu.ft cuft cubic_foot cubic_feet"),
    ],
    "time": [
        ("millisecond", 1e-3, "ms millisecond"),
        ("second", 1, 's sec secs second "'),
        ("minute", 60, "min mins mn m minute '"),
        ("hour", 3600, "h hr hrs hour"),
        ("day", _DAY, "d day"),
        ("week", _DAY * 7, "wk wks w week"),
        ("month", _DAY * 30, "mo mos mth mths month"),
        ("year", _DAY * 365, "y yr yrs year"),
    ],
    "power": [
        ("watt", 1, "w watt"),
        ("kilowatt", 1e3, "kw kwp kilowatt"),
        ("megawatt", 1e6, "mw megawatt"),
        ("horsepower", 745.69987158, "hp bhp horsepower"),
        ("metric-horsepower", 735.49875, "ps cv ch pk hk"),
    ],
    "energy": [
        ("joule", 1, "j joule"),
        ("kilojoule", 1e3, "kj kilojoule"),
        ("kilocalorie", 4184, "kcal cal calorie kilocalorie"),
        ("watt-hour", 3600, "wh watt_hour watt-hour"),
        ("kilowatt-hour", 3.6e6, "kwh kilowatt_hour kilowatt-hour"),
        ("megawatt-hour", 3.6e9, "mwh megawatt_hour megawatt-hour"),
        ("british-thermal-unit", 1055.05585262, "btu"),
    ],
    "voltage": [("millivolt", 1e-3, "mv millivolt"), ("volt", 1, "v vac vdc volt"), ("kilovolt", 1e3, "kv kilovolt")],
    "current": [("milliampere", 1e-3, "ma milliamp milliampere"), ("ampere", 1, "a amp ampere")],
    "charge": [("milliampere-hour", 1e-3, "mah milliamp_hour milliampere_hour"), ("ampere-hour", 1, "ah amp_hour")],
    "pressure": [
        ("pascal", 1, "pa pascal"),
        ("hectopascal", 100, "hpa mbar millibar hectopascal"),
        ("kilopascal", 1e3, "kpa kilopascal"),
        ("megapascal", 1e6, "mpa megapascal"),
        ("bar", 1e5, "bar"),
        ("atmosphere", 101_325, "atm"),
        ("pound-force-per-square-inch", 6894.757293168, "psi"),
        ("millimeter-ofhg", 133.322387415, "mmhg"),
    ],
    "torque": [
        ("newton-meter", 1, "Nm nm n·m n.m newton_meter newton_metre"),
        ("pound-force-foot", 1.3558179483, "lb-ft lb_ft lb.-ft lbft ft-lb ft-lbs ft_lb ft_lbs"),
    ],
    "sound": [("decibel", 1, "db dba db(a) decibel")],
    "light": [("lumen", 1, "lm lumen")],
    "frequency": [
        ("revolution-per-minute", 1 / 60, "rpm u/min tr/min r/min"),
        ("hertz", 1, "hz hertz"),
        ("kilohertz", 1e3, "khz kilohertz"),
        ("megahertz", 1e6, "mhz megahertz"),
        ("gigahertz", 1e9, "ghz gigahertz"),
    ],
    "data": [
        ("byte", 1, "byte"),
        ("kilobyte", 1e3, "kb kilobyte Ko"),
        ("megabyte", 1e6, "mb megabyte Mo"),
        ("gigabyte", 1e9, "gb gigabyte Go"),
        ("terabyte", 1e12, "tb terabyte To"),
        ("kibibyte", 2**10, "kib"),
        ("mebibyte", 2**20, "mib"),
        ("gibibyte", 2**30, "gib"),
        ("tebibyte", 2**40, "tib"),
    ],
    "bandwidth": [
        ("kilobit-per-second", 1e3, "kbps kbit/s kbit"),
        ("megabit-per-second", 1e6, "mbps mbit/s mbit Mb/s"),
        ("gigabit-per-second", 1e9, "gbps gbit/s gbit Gb/s"),
        ("megabyte-per-second", 8e6, "mb/s"),
        ("gigabyte-per-second", 8e9, "gb/s"),
    ],
    "speed": [
        ("kilometer-per-hour", 1 / 3.6, "km/h kmh kph kmph km/hr kilometers_per_hour kilometres_per_hour"),
        ("meter-per-second", 1, "m/s meters_per_second metres_per_second"),
        ("mile-per-hour", 0.44704, "mph miles_per_hour"),
        ("knot", 1852 / 3600, "kn kt kts knot"),
    ],
    "temperature": [
        ("celsius", 1, "°c ºc ℃ °_c °с c celsius centigrade degrees_c degrees_celsius"),
        ("fahrenheit", 5 / 9, "°f ºf ℉ °_f f fahrenheit degrees_f degrees_fahrenheit"),
        ("kelvin", 1, "k kelvin"),
    ],
    "percent": [("percent", 1, "% ％ ٪ pct percent per_cent")],
}
KELVIN_AT_ZERO = {"celsius": 273.15, "fahrenheit": 459.67 * 5 / 9}

# UN/CEFACT's codes, which schema.org's `unitCode` holds.
SYMBOLS_BY_CODE = dict(
    pair.split(":")
    for pair in """MGM:mg GRM:g KGM:kg TNE:tonne ONZ:oz LBR:lb MMT:mm CMT:cm MTR:m KMT:km INH:inch FOT:ft YRD:yd SMI:mi
    CMK:cm² MTK:m² HAR:hectare FTK:ft² YDK:yd² ACR:acre MLT:ml CMQ:cm³ CLT:cl LTR:l MTQ:m³ OZA:floz GLL:gal SEC:sec
    MIN:min HUR:h DAY:day WEE:week MON:month ANN:year WTT:W KWT:kW BHP:hp N12:PS WHR:Wh KWH:kWh VLT:V AMP:amp AMH:Ah
    BAR:bar NU:Nm HTZ:Hz MHZ:MHz A86:GHz 4L:MB E34:GB E35:TB KMH:km/h HM:mph KNT:knot CEL:°C FAH:°F P1:%""".split()
)
