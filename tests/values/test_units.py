import pytest

from pagefacts.schema import parse_schema
from pagefacts.values import Context, Machine, read_column, unit_asked_by, unit_at
from tests.support.values import read, read_all

ASKED = {
    "weight_kg": "kilogram",
    "warrantyMonths": "month",
    "noise_db": "decibel",
    "battery_mAh": "milliampere-hour",
    "capacityKWh": "kilowatt-hour",
    "area_m2": "square-meter",
    "lot_sq_ft": "square-foot",
    "sqft": "square-foot",
    "top_speed_km_h": "kilometer-per-hour",
    "speed_miles_per_hour": "mile-per-hour",
    "screen_size_in": "inch",
    "prep_time_min": "minute",
    "length_m": "meter",
    "protein_g": "gram",
    "days_on_market": "day",
    "kwh_per_year": "kilowatt-hour",
    "torque_nm": "newton-meter",
    "temperature_c": "celsius",
    "discount_percent": "percent",
    "dauer_minuten": "minute",
    "вес_кг": "kilogram",
    **dict.fromkeys(("price_per_kg", "salary_min", "age_min", "min_weight", "check_in", "vitamin_c", "year")),
    **dict.fromkeys(("model_year", "visits_per_day", "weight", "m", "second_price", "group_a", "rating")),
}
DESCRIBED = {
    "Height in centimetres": "centimeter",
    "Net weight (g)": "gram",
    "Floor area, sq ft": "square-foot",
    "Durée en minutes": "minute",
    "Number of days until delivery": "day",
    "How many are in a box": None,
    "Units in stock": None,
    "Rank in year": None,
}
STATED = {
    "2 kg": "kilogram",
    "2 Kilogramm": "kilogram",
    "330 мл": "milliliter",
    "30-day returns": "day",
    "85m²": "square-meter",
    "85 mètres carrés": "square-meter",
    "3 ヶ月": "month",
    "2 Jahre Garantie": "year",
    "12 fl. oz": "fluid-ounce",
    "14 in": "inch",
    '27"': "inch",
    "256 Go": "gigabyte",
    "400 Nm": "newton-meter",
    "90 km/h": "kilometer-per-hour",
    "21 °C": "celsius",
    **dict.fromkeys(("3 in stock", "1st floor", "5 to 10", "2 a day", "4K", "12 comments", "3 men", "7")),
}
MEASURES = [
    ("weight_kg", "368 g", 0.368),
    ("weight_kg", "2 lb (900 g)", 0.9),
    ("weight_lb", "900 g / 2 lbs", 2),
    ("weight_oz", "2 lb 3 oz", 35),
    ("weight_kg", "Pack of 6, 1,5 кг", 1.5),
    ("weight_kg", "12", 12),
    ("weight_kg", "12 cm", None),
    ("weight_kg", "$12", None),
    ("weight_kg", "3 pcs", None),
    ("calories", "250 per serving", 250),
    ("time_minutes", "1 saat 20 dakika", 80),
    ("weight_kg", "Вес, г: 450", 0.45),
    ("height_mm", "Height, cm: 14", 140),
    ("height_mm", "Height (kg): 14", None),
    ("height_in", "5'11\"", 71),
    ("height_cm", "1m80", 180),
    ("height_m", "5M", 5),
    ("length_in", "1 1/2 ft", 18),
    ("height_cm", "W 120 x D 60 x H 75 cm", 75),
    ("depth_mm", "Size (W x H x D): 120 x 75 x 60 cm", 600),
    ("depth_in", '30"W x 20"D x 10"H', 20),
    ("width_cm", "120 x 60 cm", 120),
    ("height_cm", "120 x 60 x 75 cm", None),
    ("volume_ml", "6 x 0,33 l", 330),
    ("volume_l", "1,998 cc", 1.998),
    ("area_m2", "3 rooms, 85 m2", 85),
    ("area_sqft", "0.25 acres", 10890),
    ("return_days", "30-day returns", 30),
    ("warranty_months", "2 Jahre", 24),
    ("warranty_months", "2 jaar", 24),
    ("warranty_months", "Two-year warranty", 24),
    ("warranty_years", "18 months", 1.5),
    ("warranty_years", "Lifetime", None),
    *(("time_minutes", text, 80) for text in ("1 h 20 min", "1h20", "1H20M", "PT1H20M", "P0DT1H20M0S", "1:20:00")),
    *(("time_minutes", text, 80) for text in ("1 hour and 20 minutes", "1時間20分", "1 ч 20 мин", "1 Std. 20 Min.")),
    ("time_minutes", "2½ hours", 150),
    ("time_minutes", "½ hour", 30),
    ("time_minutes", "half an hour", 30),
    ("time_minutes", "1-2 hours", 60),
    ("max_time_minutes", "45 min - 2 hours", 120),
    ("time_minutes", "3:45", None),
    ("length_seconds", "3:45", 225),
    ("prep_time_min", "Up to 20 min", 20),
    ("cook_time", "PT1H20M", 80),
    ("duration", "2h 5m", 125),
    ("duration", "3 days", 3),
    ("battery_hours", "Up to 30 hours", 30),
    ("battery_mah", "3.7 V, 5 Ah", 5000),
    ("power_kw", "150 PS (110 kW)", 110),
    ("power_hp", "110 kW (150 PS)", 150),
    ("storage_gb", "1 TB SSD", 1000),
    ("memory_gb", "8 to 16 GB", 8),
    ("temperature_c", "212 °F", 100),
    ("temperature_c", "-5 °C", -5),
    ("discount_percent", "Save $10 (20%)", 20),
    ("noise_db", "42 dB(A)", 42),
    ("mileage_km", "45.000 km", 45000),
    ("mileage_km", "45k km", 45000),
    ("revenue_millions", "$1.2bn", 1200),
    ("revenue_millions", "350", 350),
    ("price_cents", "$19.99", 1999),
]


def field_of(name, **keywords):
    return parse_schema({"type": "object", "properties": {name: {"type": "number", **keywords}}}).fields[0]


@pytest.mark.parametrize(("name", "unit"), ASKED.items())
def test_the_unit_that_a_name_asks_for(name, unit):
    assert getattr(unit_asked_by(field_of(name)), "name", None) == unit


@pytest.mark.parametrize(("description", "unit"), DESCRIBED.items())
def test_the_unit_that_a_description_asks_for(description, unit):
    assert getattr(unit_asked_by(field_of("x", description=description)), "name", None) == unit


@pytest.mark.parametrize(("text", "unit"), STATED.items())
def test_the_unit_after_a_number(text, unit):
    assert getattr(unit_at(text, len(text) - len(text.lstrip("0123456789"))), "name", None) == unit


@pytest.mark.parametrize(("name", "text", "expected"), MEASURES)
def test_a_measure_is_given_in_the_unit_of_its_field(name, text, expected):
    assert read(text, name, "number") == expected


def test_an_integer_is_rounded_only_between_systems():
    assert read_all(["2 lb", "1.5 kg", "0.5 g"], "weight_g", "integer") == [907, 1500, None]


def test_a_label_gives_bare_numbers_their_unit():
    assert read_column(["368", "2 kg", 50], field_of("weight_kg"), Context(), "weight (g)") == [0.368, 2, 0.05]


def test_a_lone_separator_is_settled_before_converting():
    assert read_all(["1.250 kg", "0.5 kg", Machine("1.250 kg")], "weight_g", "number") == [1250, 500, 1250]


def test_the_page_s_language_settles_a_word_for_two_spans():
    assert [read("3 saat", "length_seconds", "number", language=language) for language in ("tr", "ms")] == [10_800, 3]


@pytest.mark.parametrize(("text", "language"), [("1 t 20 min", "fi"), ("1 giờ 20 phút", "vi")])
def test_the_page_s_own_word_for_an_hour(text, language):
    assert read(text, "total_time_minutes", "integer", language=language) == 80
