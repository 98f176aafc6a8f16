"""The names of time zones."""

_ZONE_NAMES = {
    0: "Z UTC GMT UT WET",
    1: "CET MEZ BST WEST",
    2: "CEST MESZ EET SAST",
    3: "EEST MSK МСК",
    5.5: "IST",
    7: "WIB ICT",
    8: "SGT HKT AWST WITA PHT MYT",
    9: "JST KST WIT",
    10: "AEST",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
    -3: "BRT ADT",
    -4: "EDT",
    -5: "EST CDT",
    -6: "CST MDT",
    -7: "MST PDT",
    -8: "PST AKDT",
    -9: "AKST",
    -10: "HST",
}
ZONE_HOURS = {name: hours for hours, names in _ZONE_NAMES.items() for name in names.split()}
SEASONAL_ZONES = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
}
